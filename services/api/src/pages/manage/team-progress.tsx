import type { VNode } from "preact";
import { to, withQuery } from "../addresses.ts";
import { Code, counted, Empty, Figures, fitted, type PageTable, Section, TableView } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import { boardTitle, subtaskTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";

type Team = View<"getOverview">["teams"][number];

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
  return <Figures figures={Object.entries(steps).map(([name, those]) => [name, those.length])} />;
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

/** How far the teams have come, and which of them may need a word. */
export function TeamProgress({ task, teams }: { task: TaskView; teams: Team[] }): VNode {
  const { origin } = useVisit();
  const admitted = teams.filter((team) => team.status === "admitted");
  return (
    <>
      <Section title="Teams">
        {teams.length > 0 ? (
          <Funnel teams={teams} />
        ) : (
          <>
            <Empty title="No team has registered yet">Put this address in your call for participation.</Empty>
            <Code>{new URL(to.task(task.slug), origin).href}</Code>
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
    </>
  );
}
