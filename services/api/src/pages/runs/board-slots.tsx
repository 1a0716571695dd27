import { metricTitle } from "@goldrun/analysis";
import { metricOf } from "@goldrun/scoring";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { Card, counted, LinkButton, Notice, RunBadge, Time, TimeLeft } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import { spellScore } from "../leaderboards/scores.ts";
import { type BoardView, deadlineOf, takesRuns } from "../tasks/boards.ts";
import type { PhaseView, RunView, View } from "../views.ts";
import { RunActions, TimingBadges } from "./run-actions.tsx";

export type TeamRuns = View<"listRuns">;

const WARN_WITHIN_MS = 72 * 3_600_000;
const FREE_SLOTS_SHOWN = 5;
const REJECTIONS_SHOWN = 3;

export const isLive = ({ status }: RunView): boolean => status !== "rejected" && status !== "withdrawn";

/** How many slots are free of the kind that an upload would take now. */
export function freeSlots(phase: PhaseView, { slots }: TeamRuns): number {
  const { used = 0, total } = slots?.[phase.stage === "open" || phase.stage === "upcoming" ? "runs" : "lateRuns"] ?? {};
  return Math.max((total ?? Number.POSITIVE_INFINITY) - used, 0);
}

function remarkOn({ status, problems, result }: RunView): string | undefined {
  if (status === "rejected") return problems.find(({ severity }) => severity === "error")?.message;
  if (status === "failed") return "The site failed to score it, and will try again. Its slot and its time are kept.";
  const score =
    result && `${metricTitle(result.primary)} ${spellScore(metricOf(result, result.primary), result.primary)}`;
  return [score, problems.length > 0 && counted(problems.length, "warning")].filter(Boolean).join(" · ");
}

function RunLine({ run, phase, replaces }: { run: RunView; phase: PhaseView; replaces?: RunView }): VNode {
  const remark = remarkOn(run);
  return (
    <div class="row spread">
      <div class="slot-run">
        <div class="row">
          {replaces && <span class="quiet">Replacement:</span>}
          <a href={to.run(run.id)}>{run.name}</a> <RunBadge status={run.status} /> <TimingBadges run={run} />
        </div>
        <p class="quiet">
          <Time at={run.receivedAt} />
          {remark && ` · ${remark}`}
        </p>
      </div>
      <RunActions run={run} phase={phase} small />
    </div>
  );
}

function FreeSlots({ board: { phase, place }, free }: { board: BoardView; free: number }): VNode {
  const shown = Number.isFinite(free) ? Math.min(free, FREE_SLOTS_SHOWN) : 1;
  const word = phase.stage === "open" || phase.stage === "upcoming" ? "Free" : "Free for a late run";
  return (
    <>
      {Array.from({ length: shown }, (_, index) => (
        <li class="free">
          <span>
            {index === 0 && takesRuns(phase) ? <a href={to.upload(place)}>{word}: upload a run</a> : word}
            {index === shown - 1 && Number.isFinite(free) && free > shown && `, and ${free - shown} more`}
          </span>
        </li>
      ))}
    </>
  );
}

/** One board as a team has it: its slots, and under them the tries that hold none. */
export function BoardSlots({ board, listed }: { board: BoardView; listed: TeamRuns }): VNode {
  const { phase, subtask, place, scoresVisible } = board;
  const { now } = useVisit();
  const live = listed.runs.filter(isLive);
  const holders = live.filter((run) => !live.some(({ id }) => id === run.replaces));
  const latest = listed.runs.filter((run) => !isLive(run)).reverse();
  const rejected = latest.filter(({ status }) => status === "rejected").slice(0, REJECTIONS_SHOWN);
  const older = latest.filter((run) => !rejected.includes(run));
  const free = freeSlots(phase, listed);
  const deadline = phase.stage === "open" && deadlineOf(phase);
  const isAtRisk = deadline && +deadline - +now < WARN_WITHIN_MS && !live.some(({ status }) => status === "accepted");
  const { used = 0, total } = listed.slots?.runs ?? {};
  const lines = (runs: RunView[]): VNode => (
    <ul class="slots spent">
      {runs.map((run) => (
        <li>
          <RunLine run={run} phase={phase} />
        </li>
      ))}
    </ul>
  );
  const actions = (
    <>
      <span class="quiet">{total ? `${used} of ${counted(total, "slot")} used` : counted(used, "run")}</span>
      {scoresVisible && (
        <LinkButton small href={to.leaderboard(place)}>
          Leaderboard
        </LinkButton>
      )}
      {phase.stage !== "upcoming" && (
        <LinkButton small href={to.upload(place)} look={free > 0 ? "primary" : "plain"}>
          {free > 0 ? "Upload a run" : "Check a file"}
        </LinkButton>
      )}
    </>
  );
  return (
    <Card level={3} title={subtask.title} actions={actions} id={`${place.phase}.${place.subtask}`}>
      {isAtRisk && (
        <Notice tone="warning">
          You have no accepted run here, and the phase closes <TimeLeft until={deadline} />.
        </Notice>
      )}
      {holders.length + free === 0 ? (
        <p class="quiet">Your team has no run here, and the phase has closed.</p>
      ) : (
        <ol class="slots">
          {holders.map((run) => (
            <li>
              <div>
                <RunLine run={run} phase={phase} />
                {live.map((next) => next.replaces === run.id && <RunLine run={next} phase={phase} replaces={run} />)}
              </div>
            </li>
          ))}
          <FreeSlots board={board} free={free} />
        </ol>
      )}
      {rejected.length > 0 && <p class="quiet">Rejected, at no cost of a slot:</p>}
      {rejected.length > 0 && lines(rejected)}
      {older.length > 0 && (
        <details>
          <summary>{counted(older.length, "other upload")} with no slot</summary>
          {lines(older)}
        </details>
      )}
    </Card>
  );
}
