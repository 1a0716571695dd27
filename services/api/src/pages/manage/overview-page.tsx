import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to, withQuery } from "../addresses.ts";
import {
  Code,
  counted,
  Deadline,
  Empty,
  LinkButton,
  Notice,
  type PageTable,
  Section,
  TableView,
} from "../components/index.ts";
import { page, redirect } from "../framework/page.ts";
import type { TaskView, View } from "../views.ts";
import { needsAttention } from "./attention.tsx";
import { boardTitle, ManageLayout, managing, phaseTitle, readTask, subtaskTitle } from "./manage-layout.tsx";
import { MOMENTS } from "./phase-wording.ts";

type Overview = View<"getOverview">;
type Team = Overview["teams"][number];

const hasAccepted = (team: Team): boolean => team.boards.some(({ runs }) => runs.accepted > 0);

function Funnel({ teams }: { teams: Team[] }): VNode {
  const admitted = teams.filter((team) => team.status === "admitted");
  const steps = {
    "Teams registered": teams,
    Admitted: admitted,
    "Downloaded data": admitted.filter((team) => team.downloads.length > 0),
    "Sent a run": admitted.filter((team) => team.boards.length > 0),
    "Have an accepted run": admitted.filter(hasAccepted),
  };
  return (
    <dl class="figures">
      {Object.entries(steps).map(([name, those]) => (
        <div>
          <dt>{name}</dt>
          <dd>{those.length}</dd>
        </div>
      ))}
    </dl>
  );
}

function comingUpTable(task: TaskView, { comingUp, phases }: Overview): PageTable {
  const rows = comingUp.map(({ what, phase, subject, at }) => {
    const moment = what === "extensionEnds" || what === "fileReleased" ? undefined : MOMENTS[what];
    const words =
      moment?.label ?? (what === "fileReleased" ? `${subject} is released` : `The extension of ${subject} ends`);
    const isNext = moment && phases.some(({ name, next }) => name === phase && next === what);
    const button = isNext && (
      <LinkButton small href={to.manage(task.slug, `/phases/${phase}/${moment.action}`)}>
        {moment.button} now…
      </LinkButton>
    );
    return {
      cells: [
        phase ? `${phaseTitle(task, phase)}: ${moment ? words.toLowerCase() : words}` : words,
        { value: "When you say so", element: at ? <Deadline at={at} /> : undefined },
        { value: "", element: button },
      ],
    };
  });
  return {
    caption: "What happens next",
    columns: [{ header: "What", namesRow: true }, { header: "When" }, { header: "Action", align: "right" }],
    rows,
    empty: "Nothing is left on the schedule.",
  };
}

const runsOf = (task: TaskView, team: Team): string => withQuery(to.manage(task.slug, "/runs"), { team: team.id });

function Tries({ task, team }: { task: TaskView; team: Team }): VNode {
  const lacking = team.boards.filter(({ runs }) => runs.accepted === 0);
  if (lacking.length === 0) return <span class="quiet">Has not tried</span>;
  return (
    <ul class="bare">
      {lacking.map(({ lastRejection, runs, ...board }) => (
        <li>
          <span class="quiet">{boardTitle(task, board)}: </span>
          {runs.queued + runs.failed > 0 && "A run is still to be scored. "}
          {lastRejection && (
            <>
              <a href={to.run(lastRejection.runId)}>{runs.rejected} rejected</a>. {lastRejection.message}
            </>
          )}
          {!lastRejection && runs.queued + runs.failed === 0 && "Withdrew its runs."}
        </li>
      ))}
    </ul>
  );
}

const downloadsCell = ({ downloads }: Team): PageTable["rows"][number]["cells"][number] => ({
  value: "Nothing",
  element:
    downloads.length > 0 ? (
      <details>
        <summary>{counted(downloads.length, "file")}</summary>
        {downloads.map(({ what }) => what).join(", ")}
      </details>
    ) : undefined,
});

/** Teams with no accepted run at all, and those whose tries on some board all came to nothing. */
function withoutRunsTable(task: TaskView, admitted: Team[]): PageTable {
  const effort = (team: Team): number => (team.boards.length > 0 ? 2 : Math.min(team.downloads.length, 1));
  const teams = admitted.filter((team) => !hasAccepted(team) || team.boards.some((board) => board.lastRejection));
  return {
    caption: "Teams that lack an accepted run",
    columns: [{ header: "Team", namesRow: true }, { header: "Downloaded" }, { header: "Their last try" }],
    rows: teams
      .toSorted((a, b) => effort(b) - effort(a))
      .map((team) => ({
        cells: [team.name, downloadsCell(team), { value: null, element: <Tries task={task} team={team} /> }],
      })),
    empty: "Every admitted team has an accepted run.",
  };
}

function acceptedTable(task: TaskView, admitted: Team[]): PageTable {
  const boards = task.phases.flatMap((phase) => phase.boards.map(({ subtask }) => ({ phase, subtask })));
  return {
    caption: "Accepted runs of each team",
    columns: [
      { header: "Team", namesRow: true },
      { header: "Downloaded" },
      ...boards.map(({ phase, subtask }) => ({
        header: subtaskTitle(task, subtask),
        group: task.phases.length > 1 ? phase.title : undefined,
        format: "integer" as const,
      })),
    ],
    rows: admitted.filter(hasAccepted).map((team) => ({
      cells: [
        { value: team.name, href: runsOf(task, team) },
        downloadsCell(team),
        ...boards.map(
          ({ phase, subtask }) =>
            team.boards.find((own) => own.phase === phase.name && own.subtask === subtask)?.runs.accepted ?? null,
        ),
      ],
    })),
  };
}

export const organizerOverviewPage = page({
  path: "/tasks/:task/manage",
  guard: useCases.getOverview,
  async show(visit) {
    const overview = await visit.call(useCases.getOverview);
    const task = await readTask(visit);
    if (task.draft) return redirect(managing(visit, "/start"));
    const notices = needsAttention(task, overview, visit.now);
    const admitted = overview.teams.filter((team) => team.status === "admitted");
    return (
      <ManageLayout task={task} part="" title="Overview">
        {notices.length > 0 ? notices : <Notice tone="success">Nothing needs your attention.</Notice>}
        <Section title="What happens next">
          <TableView table={comingUpTable(task, overview)} hideCaption />
        </Section>
        <Section title="Teams">
          {overview.teams.length > 0 ? (
            <Funnel teams={overview.teams} />
          ) : (
            <>
              <Empty title="No team has registered yet">Put this address in your call for participation.</Empty>
              <Code>{new URL(to.task(task.slug), visit.origin).href}</Code>
            </>
          )}
        </Section>
        {admitted.length > 0 && (
          <Section title="Teams that lack an accepted run" id="without-runs">
            <TableView table={withoutRunsTable(task, admitted)} hideCaption />
          </Section>
        )}
        {admitted.some(hasAccepted) && (
          <Section title="Accepted runs">
            <TableView table={acceptedTable(task, admitted)} hideCaption />
          </Section>
        )}
      </ManageLayout>
    );
  },
});
