import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to, withQuery } from "../addresses.ts";
import {
  Badge,
  Code,
  counted,
  Deadline,
  Empty,
  fitted,
  Notice,
  type PageTable,
  Section,
  TableView,
} from "../components/index.ts";
import { page, redirect } from "../framework/page.ts";
import { Warnings } from "../setup/findings.tsx";
import { boardTitle, phaseTitle, subtaskTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { needsAttention } from "./attention.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";
import { NextAction } from "./next-action.tsx";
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

function ComingUp({ task, overview: { comingUp, phases } }: { task: TaskView; overview: Overview }): VNode {
  if (comingUp.length === 0) return <Empty title="Nothing is left on the schedule" />;
  const events = comingUp.map(({ what, phase, subject, at }) => {
    const moment = what === "extensionEnds" || what === "fileReleased" ? undefined : MOMENTS[what];
    const words =
      moment?.label ?? (what === "fileReleased" ? `${subject} is released` : `The extension of ${subject} ends`);
    const outlook = phases.find(({ name, next }) => name === phase && next === what);
    return (
      <li class="row spread">
        <div>
          <strong>{words}</strong> {phase && <Badge>{phaseTitle(task, phase)}</Badge>}
          <div>{at ? <Deadline at={at} /> : <span class="quiet">When you say so</span>}</div>
        </div>
        <NextAction task={task} outlook={outlook} small />
      </li>
    );
  });
  return <ul class="entries">{events}</ul>;
}

const runsOf = (task: TaskView, team: Team): string => withQuery(to.manage(task.slug, "/runs"), { team: team.id });

function Tries({ task, team }: { task: TaskView; team: Team }): VNode {
  const lacking = team.boards.filter(({ runs }) => runs.accepted === 0);
  if (lacking.length === 0) return <span class="quiet">Has sent no run.</span>;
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

function Downloads({ team: { downloads } }: { team: Team }): VNode {
  if (downloads.length === 0) return <span class="quiet">No download</span>;
  return (
    <details class="quiet">
      <summary>{counted(downloads.length, "download")}</summary>
      {downloads.map(({ what }) => what).join(", ")}
    </details>
  );
}

/** Teams with no accepted run at all, and those whose tries on some board were all rejected. The keenest come first. */
function WithoutRuns({ task, admitted }: { task: TaskView; admitted: Team[] }): VNode {
  const effort = (team: Team): number => (team.boards.length > 0 ? 2 : Math.min(team.downloads.length, 1));
  const teams = admitted.filter((team) => !hasAccepted(team) || team.boards.some((board) => board.lastRejection));
  if (teams.length === 0) return <Empty title="Every admitted team has one on at least one board" />;
  return (
    <ul class="entries">
      {teams
        .toSorted((a, b) => effort(b) - effort(a))
        .map((team) => (
          <li>
            <div class="row spread">
              <a href={to.manage(task.slug, `/teams/${team.id}`)}>{team.name}</a>
              <Downloads team={team} />
            </div>
            <Tries task={task} team={team} />
          </li>
        ))}
    </ul>
  );
}

function acceptedTable(task: TaskView, admitted: Team[]): PageTable {
  const boards = task.phases
    .filter(({ stage }) => stage !== "upcoming")
    .flatMap((phase) => phase.boards.map(({ subtask }) => ({ phase, subtask })));
  return {
    caption: "Accepted runs of each team",
    columns: [
      { header: "Team", namesRow: true },
      ...boards.map(({ phase, subtask }) => ({
        header: subtaskTitle(task, subtask),
        group: task.phases.length > 1 ? phase.title : undefined,
        format: "integer" as const,
      })),
      { header: "Downloads", format: "integer" },
    ],
    rows: admitted.filter(hasAccepted).map((team) => ({
      cells: [
        fitted({ value: team.name, href: runsOf(task, team) }),
        ...boards.map(
          ({ phase, subtask }) =>
            team.boards.find((own) => own.phase === phase.name && own.subtask === subtask)?.runs.accepted ?? null,
        ),
        team.downloads.length,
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
    const { findings, ready } = await visit.call(useCases.getTaskFindings, { atOnce: true });
    const notices = needsAttention(task, overview, visit.now);
    const admitted = overview.teams.filter((team) => team.status === "admitted");
    return (
      <ManageLayout task={task} part="" title="Dashboard">
        {notices}
        <Warnings findings={findings} />
        {!ready && (
          <Notice>
            The task's files have to be read again before <a href={managing(visit, "/setup")}>its warnings</a> are
            known.
          </Notice>
        )}
        {ready && notices.length + findings.length === 0 && (
          <Notice tone="success">Nothing needs your attention.</Notice>
        )}
        <Section title="What happens next">
          <ComingUp task={task} overview={overview} />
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
            <WithoutRuns task={task} admitted={admitted} />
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
