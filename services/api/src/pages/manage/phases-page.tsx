import { momentNames, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  Badge,
  Button,
  Card,
  Confirm,
  counted,
  Deadline,
  Empty,
  elementCell,
  Facts,
  Form,
  fitted,
  LinkButton,
  type PageTable,
  Section,
  Select,
  StageBadge,
  TableView,
  Time,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { useVisit } from "../framework/visit.ts";
import { MOMENT_HINT, MomentField, writtenMoment, ZoneList } from "../setup/moment-field.tsx";
import { phaseTitle, subtaskTitle } from "../tasks/boards.ts";
import { rulesOf } from "../tasks/schedule.tsx";
import type { PhaseView, TaskView, View } from "../views.ts";
import { MayPublish } from "./attention.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";
import { NextAction, type Outlook } from "./next-action.tsx";
import { hasPassed, MOMENTS } from "./phase-wording.ts";

type Overview = View<"getOverview">;

function PhaseCard({ task, phase, outlook }: { task: TaskView; phase: PhaseView; outlook?: Outlook }): VNode {
  const schedule = momentNames.map((name): [string, VNode] => {
    const at = phase[name];
    if (!at) return [MOMENTS[name].label, <span class="quiet">When you say so</span>];
    return hasPassed(phase, name)
      ? [MOMENTS[name].past, <Time at={at} />]
      : [MOMENTS[name].label, <Deadline at={at} />];
  });
  const boards = phase.boards.map(({ subtask }, index) => (
    <>
      {index > 0 && ", "}
      <a href={to.leaderboard({ task: task.slug, subtask, phase: phase.name })}>{subtaskTitle(task, subtask)}</a>
    </>
  ));
  const badges = (
    <>
      {!phase.official && <Badge>Unofficial</Badge>}
      <StageBadge stage={phase.stage} />
    </>
  );
  return (
    <Card title={phase.title} actions={badges}>
      <Facts facts={[...schedule, ["Rules", rulesOf(phase)], ["Leaderboards", boards]]} />
      <div class="row">
        <NextAction task={task} outlook={outlook} />
        <LinkButton href={to.manage(task.slug, `/phases/${phase.name}`)}>Edit dates, rules and gold</LinkButton>
      </div>
    </Card>
  );
}

function Extensions({ task, overview }: { task: TaskView; overview: Overview }): VNode {
  const { now } = useVisit();
  const action = to.manage(task.slug, "/extensions");
  const teams = overview.teams.flatMap(({ id, name, status }) =>
    status === "admitted" ? { value: id, label: name } : [],
  );
  const phases = overview.phases.flatMap(({ name, extendable }) =>
    extendable ? { value: name, label: phaseTitle(task, name) } : [],
  );
  const table: PageTable = {
    caption: "Extensions",
    columns: [
      { header: "Team", namesRow: true },
      { header: "Phase" },
      { header: "Until" },
      { header: "Action", align: "right" },
    ],
    rows: overview.extensions.map(({ team, teamId, phase, closes }) => {
      const end = (
        <Confirm
          action={`${action}/end`}
          id={`end-${phase}-${teamId}`}
          values={{ team: teamId, phase }}
          label="End now"
          confirm="End the extension"
          small
        >
          <p>The team then has the same deadline as the others.</p>
          <MayPublish task={task} phase={phase} />
        </Confirm>
      );
      const until = elementCell(<Deadline at={closes} />);
      return {
        cells: [fitted(team), phaseTitle(task, phase), until, closes > now ? elementCell(end) : "Ended"],
      };
    }),
    empty: "No team has one.",
  };
  return (
    <Section title="Extensions" id="extensions">
      <TableView table={table} hideCaption />
      {teams.length > 0 && phases.length > 0 && (
        <Form action={action}>
          <p>
            More time for one team. Its late runs from before the new time become on-time, and publication waits for it.
          </p>
          <div class="side-by-side">
            <Select name="team" label="Team" options={teams} blank="Choose one" />
            <Select name="phase" label="Phase" options={phases} />
          </div>
          <MomentField name="closes" label="Until" hint={MOMENT_HINT} />
          <ZoneList />
          <Button look="plain">Give the extension</Button>
        </Form>
      )}
    </Section>
  );
}

export const phasesPage = page({
  path: "/tasks/:task/manage/phases",
  guard: useCases.getOverview,
  async show(visit) {
    const overview = await visit.call(useCases.getOverview, {});
    const task = await readTask(visit);
    const add = <LinkButton href={managing(visit, "/new-phase")}>Add a phase</LinkButton>;
    return (
      <ManageLayout task={task} part="phases" title="Phases" actions={add}>
        {task.phases.length === 0 && (
          <Empty title="There is no phase yet">A phase is a period in which sub-tasks take runs.</Empty>
        )}
        {task.phases.map((phase) => (
          <PhaseCard task={task} phase={phase} outlook={overview.phases.find(({ name }) => name === phase.name)} />
        ))}
        <Extensions task={task} overview={overview} />
      </ManageLayout>
    );
  },
});

export const extensionForm = form({
  path: "/tasks/:task/manage/extensions",
  guard: useCases.extendDeadline,
  from: phasesPage,
  async submit(visit) {
    const closes = writtenMoment((field) => String(visit.typed[field] ?? "").trim(), "closes");
    const { madeOnTime } = await visit.call(useCases.extendDeadline, { ...visit.fields, closes });
    const promoted = madeOnTime > 0 ? ` ${counted(madeOnTime, "late run is", "late runs are")} now on-time.` : "";
    return redirect(managing(visit, "/phases"), `The extension is given.${promoted}`);
  },
});

export const extensionEndForm = form({
  path: "/tasks/:task/manage/extensions/end",
  guard: useCases.extendDeadline,
  from: phasesPage,
  async submit(visit) {
    await visit.call(useCases.extendDeadline, { ...visit.fields, closes: "now" });
    return redirect(managing(visit, "/phases"), "The extension has ended.");
  },
});
