import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  Code,
  Empty,
  elementCell,
  Notice,
  type PageTable,
  Section,
  TableView,
  TaskLayout,
  Time,
} from "../components/index.ts";
import { page } from "../framework/page.ts";
import type { TaskView, View } from "../views.ts";
import { phaseTitle } from "./boards.ts";
import { NextStep } from "./next-step.tsx";

type Listed = View<"listDownloads">["downloads"][number];

const KINDS: Record<Listed["kind"], string> = {
  file: "From the organizers",
  train: "Training data",
  trainTexts: "Training texts",
  codes: "Gazetteer",
  geonames: "GeoNames extract",
  texts: "Texts to run your system on",
  mentions: "Mentions to answer",
  gold: "Gold",
};

function availability({ kind, from, withheld }: Listed, now: Date): VNode | string {
  if (!withheld) return "Now";
  if (withheld === "agreement-required") return "Once the agreement is accepted";
  if (from && from > now) return <Time at={from} />;
  return kind === "gold"
    ? "When the organizers release it"
    : withheld === "not-open"
      ? "When the phase opens"
      : "Later";
}

function downloadsTable(task: TaskView, caption: string, downloads: Listed[], now: Date): PageTable {
  const phaseOf = ({ phase }: Listed): string | undefined =>
    phase && task.phases.length > 1 ? phaseTitle(task, phase) : undefined;
  return {
    caption,
    columns: [{ header: "File", namesRow: true }, { header: "What it is" }, { header: "Available" }],
    rows: downloads.map((download) => {
      const detail = download.split ?? phaseOf(download);
      return {
        mark: download.withheld ? "unofficial" : undefined,
        cells: [
          { value: download.name, href: download.withheld ? undefined : to.download(download.path) },
          KINDS[download.kind] + (detail ? ` (${detail})` : ""),
          elementCell(availability(download, now)),
        ],
      };
    }),
  };
}

export const dataPage = page({
  path: "/tasks/:task/data",
  guard: useCases.getTask,
  async show(visit) {
    const task = await visit.call(useCases.getTask);
    const { organizer, team } = task.you;
    if (!organizer && team?.status !== "admitted") {
      return (
        <TaskLayout task={task} section="data" title="Data" lead="The data is for the teams that take part.">
          <NextStep task={task} />
        </TaskLayout>
      );
    }
    const { downloads } = await visit.call(useCases.listDownloads);
    const groups = [{ name: null, title: "For the whole task" }, ...task.subtasks]
      .map(({ name, title }) => ({ title, files: downloads.filter(({ subtask }) => subtask === name) }))
      .filter(({ files }) => files.length > 0);
    return (
      <TaskLayout
        task={task}
        section="data"
        title="Data"
        lead={organizer && "As an organizer you can have every file now. Teams get each at its time."}
      >
        {team?.mustAgree && (
          <Notice tone="warning">
            Before it downloads anything, your team has to <a href={to.team(task.slug)}>accept the data agreement</a>.
          </Notice>
        )}
        {groups.length === 0 && <Empty title="No files yet">The organizers have not added any data.</Empty>}
        {groups.map(({ title, files }) => (
          <Section title={title}>
            <div class="even-columns">
              <TableView hideCaption table={downloadsTable(task, `Files: ${title}`, files, visit.now)} />
            </div>
          </Section>
        ))}
        {groups.length > 0 && (
          <Section title="All at once, from a terminal">
            <Code>{`goldrun login ${visit.origin}\ngoldrun download ${task.slug}`}</Code>
          </Section>
        )}
      </TaskLayout>
    );
  },
});
