import { metricTitle, spellScore } from "@goldrun/analysis";
import { metricOf } from "@goldrun/scoring";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { Card, counted, LinkButton, Notice, StatusBadge, Time, TimeLeft } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";

import { type BoardView, deadlineOf } from "../tasks/boards.ts";
import type { RunView } from "../views.ts";

import { RunActions, TimingBadges } from "./run-actions.tsx";
import { isLive, type NextUpload, type TeamRuns } from "./team-runs.ts";

const WARN_WITHIN_MS = 72 * 3_600_000;
const FREE_SLOTS_SHOWN = 5;
const REJECTIONS_SHOWN = 3;

function remarkOn({ status, problems, result }: RunView): string | undefined {
  if (status === "rejected") return problems.find(({ severity }) => severity === "error")?.message;
  if (status === "failed") return "The site failed to score it, and will try again. Its slot and its time are kept.";
  const score =
    result && `${metricTitle(result.primary)} ${spellScore(metricOf(result, result.primary), result.primary)}`;
  return [score, problems.length > 0 && counted(problems.length, "warning")].filter(Boolean).join(" · ");
}

function RunLine({ run, next, replacing }: { run: RunView; next: NextUpload; replacing?: boolean }): VNode {
  const remark = remarkOn(run);
  return (
    <div class="row spread">
      <div class="slot-run">
        <div class="row">
          {replacing && <span class="quiet">Replacement:</span>}
          <a href={to.run(run.id)}>{run.name}</a> <StatusBadge of={run.status} /> <TimingBadges run={run} />
        </div>
        <p class="quiet">
          <Time at={run.receivedAt} />
          {remark && ` · ${remark}`}
        </p>
      </div>
      <RunActions run={run} next={next} small />
    </div>
  );
}

function FreeSlots({ board: { place }, next }: { board: BoardView; next: NextUpload }): VNode {
  const free = next.freeSlots ?? 1;
  const shown = Math.min(free, FREE_SLOTS_SHOWN);
  const word = next.late ? "Free for a late run" : "Free";
  return (
    <>
      {Array.from({ length: shown }, (_, index) => (
        <li class="free">
          <span>
            {index === 0 && !next.whyNot ? <a href={to.upload(place)}>{word}: upload a run</a> : word}
            {index === shown - 1 && free > shown && `, and ${free - shown} more`}
          </span>
        </li>
      ))}
    </>
  );
}

/** One board that has opened, as a team has it: its slots, and under them the tries that hold none. */
export function BoardSlots({ board, listed }: { board: BoardView; listed: TeamRuns }): VNode {
  const { phase, subtask, place, scoresVisible } = board;
  const { now } = useVisit();
  const live = listed.runs.filter(isLive);
  const holders = live.filter((run) => !live.some(({ id }) => id === run.replaces));
  const latest = listed.runs.filter((run) => !isLive(run)).reverse();
  const rejected = latest.filter(({ status }) => status === "rejected").slice(0, REJECTIONS_SHOWN);
  const older = latest.filter((run) => !rejected.includes(run));
  const next = listed.nextUpload;
  const deadline = deadlineOf(phase);
  const isAtRisk = deadline && +deadline - +now < WARN_WITHIN_MS && !live.some(({ status }) => status === "accepted");
  const { used, total } = listed.slots.runs;
  const lines = (runs: RunView[]): VNode => (
    <ul class="slots spent">
      {runs.map((run) => (
        <li>
          <RunLine run={run} next={next} />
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
      {next.mayCheck && (
        <LinkButton small href={to.upload(place)} look={next.whyNot ? "plain" : "primary"}>
          {next.whyNot ? "Check a file" : "Upload a run"}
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
      {holders.length === 0 && next.freeSlots === 0 ? (
        <p class="quiet">Your team has no run here, and the phase has closed.</p>
      ) : (
        <ol class="slots">
          {holders.map((run) => (
            <li>
              <div>
                <RunLine run={run} next={next} />
                {live.map((later) => later.replaces === run.id && <RunLine run={later} next={next} replacing />)}
              </div>
            </li>
          ))}
          <FreeSlots board={board} next={next} />
        </ol>
      )}
      {next.freeSlots !== 0 && next.whyNot && <p class="quiet">{next.whyNot}</p>}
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
