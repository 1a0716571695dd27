import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { ActionButton, Code, counted, Notice, Time, Worded } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import { boardTitle, phaseTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { hasPassed } from "./phase-wording.ts";

type Overview = View<"getOverview">;

export function FailedBaselines({ task, failed }: { task: TaskView; failed: Overview["failedBaselines"] }): VNode {
  return (
    <Notice tone="danger" title={`${counted(failed.length, "baseline")} failed`}>
      <ul>
        {failed.map((baseline) => (
          <li>
            {baseline.name} on {boardTitle(task, baseline)}: {baseline.reason}
          </li>
        ))}
      </ul>
      <ActionButton action={to.manage(task.slug, "/baselines/retry")} small>
        Try again
      </ActionButton>
    </Notice>
  );
}

/** For an action that may remove the last thing that an overdue publication waits for. */
export function MayPublish({ task, phase }: { task: TaskView; phase: string }): VNode | null {
  const { now } = useVisit();
  const found = task.phases.find(({ name }) => name === phase);
  if (!found?.publishes || found.publishes > now || hasPassed(found, "publishes")) return null;
  const withGold = found.releasesGold && found.releasesGold <= now;
  return (
    <p>
      <strong>This phase's publication is overdue.</strong> If nothing else holds it back, anyone will see the results
      at once{withGold && ", and admitted teams the gold"}.
    </p>
  );
}

/** The teams that sent runs to an open board and have none that stands. */
function stuckTeams(task: TaskView, { teams, extensions }: Overview, now: Date): Overview["teams"] {
  const isOpenFor = (teamId: string, name: string): boolean =>
    task.phases.some((phase) => phase.name === name && phase.stage === "open") ||
    extensions.some((given) => given.teamId === teamId && given.phase === name && given.closes > now);
  return teams.filter(
    ({ id, status, boards }) =>
      status === "admitted" &&
      boards.some(
        ({ phase, lastRejection, runs }) => lastRejection && runs.queued + runs.failed === 0 && isOpenFor(id, phase),
      ),
  );
}

/** What waits for an organizer, the most urgent first. */
export function needsAttention(task: TaskView, overview: Overview, now: Date): VNode[] {
  const { failedRuns, heldPublications, stagedCorrections, failedBaselines, unscoredExternalRuns } = overview;
  const manage = (rest: string): string => to.manage(task.slug, rest);
  const waiting = overview.teams.filter((team) => team.status === "waiting");
  const stuck = stuckTeams(task, overview, now);
  const notices = [
    failedRuns.count > 0 && (
      <Notice tone="danger" title={`${counted(failedRuns.count, "run")} could not be scored`}>
        <p>
          The fault is the site's. A failed run keeps its slot and its time, is tried again every hour, and holds up
          publication. <a href={manage("/runs?status=failed")}>Retry or reject</a>
        </p>
      </Notice>
    ),
    ...heldPublications.map(({ phase, due, reason }) => (
      <Notice tone="danger" title={`The publication of ${phaseTitle(task, phase)} is held up`}>
        <p>
          It was due on <Time at={due} />. <Worded text={reason} /> <a href={manage("/phases")}>See the phases</a>
        </p>
      </Notice>
    )),
    failedBaselines.length > 0 && <FailedBaselines task={task} failed={failedBaselines} />,
    waiting.length > 0 && (
      <Notice tone="warning" title={`${counted(waiting.length, "team is", "teams are")} waiting for approval`}>
        <p>
          Until then a team can neither download nor upload. <a href={manage("/teams")}>Review the teams</a>
        </p>
      </Notice>
    ),
    stuck.length > 0 && (
      <Notice
        tone="warning"
        title={`${counted(stuck.length, "team has", "teams have")} only rejected runs on an open board`}
      >
        <p>
          A word from you may keep them in the task. <a href="#without-runs">See what was wrong</a>
        </p>
      </Notice>
    ),
    stagedCorrections.length > 0 && (
      <Notice tone="warning" title="A correction is staged">
        <p>
          Nothing changes on {stagedCorrections.map((board) => boardTitle(task, board)).join(", ")} until you apply it.{" "}
          <a href={manage("/correction")}>See which ranks would move</a>
        </p>
      </Notice>
    ),
    ...unscoredExternalRuns.map((board) => (
      <Notice
        tone="warning"
        title={`${counted(board.runs, "run waits", "runs wait")} for your script on ${boardTitle(task, board)}`}
      >
        <p>A run is off the leaderboard until its score is recorded. On your own machine:</p>
        <Code>{`goldrun task score ${task.slug}/${board.subtask} --phase ${board.phase} --with ./your-script`}</Code>
      </Notice>
    )),
    task.phases.length === 0 && (
      <Notice tone="warning" title="The task has no phase, so it takes no runs">
        <p>
          <a href={manage("/new-phase")}>Add a phase</a>
        </p>
      </Notice>
    ),
  ];
  return notices.filter((notice) => notice !== false);
}
