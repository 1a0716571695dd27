import { sql } from "drizzle-orm";
import type { OnBoard } from "../access/rules.ts";
import { builtBaselines } from "../baselines/tables.ts";
import { boards } from "../boards/tables.ts";
import { notFound, Refusal } from "../calls/refusal.ts";
import { phaseState } from "../schedule/state.ts";
import { LIVE, type TeamRun } from "./slots.ts";
import { evaluations, type Run, runs } from "./tables.ts";

// How a run can give its slot up: withdrawn, replaced, or rejected by an organizer.

/** It goes only when the task no longer asks for it. */
export const IS_BUILT_IN = sql<boolean>`(${runs.teamId} is null and
  exists (select from ${builtBaselines} built where built.run_id = ${runs.id}))`;

/** It has failed, or the organizer's script has not scored it against the board's current gold. */
export const IS_REJECTABLE = sql<boolean>`(${runs.status} = 'failed' or (${runs.status} = 'accepted' and exists (
  select from ${boards} b where b.id = ${runs.boardId} and b.reference ->> 'scorer' = 'external' and not exists (
    select from ${evaluations} e where e.run_id = ${runs.id} and e.reference = b.reference ->> 'hash' and e.done))))`;

/** The same rule holds for replacing. `open` overrides the clock for an upload that began before closing. */
export function whyNotWithdraw(
  { task, board, now }: OnBoard,
  run: Pick<Run, "status" | "teamId">,
  open = phaseState(task.schedule, board.phase, now, run.teamId ?? undefined).open,
): string | undefined {
  if (!LIVE.includes(run.status)) return `This run is ${run.status}, and holds no slot.`;
  if (!run.teamId) return undefined;
  if (board.rules.scores !== "blind") return "Scores here are shown as runs arrive, so a run's slot is spent.";
  return open ? undefined : `The phase "${board.phase}" has closed, so its runs stand.`;
}

/** `all` are the team's runs on the board. */
export function whyNotReplace(
  grant: OnBoard,
  all: TeamRun[],
  id: string,
  teamId: string,
  open: boolean,
): Refusal | undefined {
  const old = all.find((run) => run.id === id);
  if (!old) return notFound("such run of your team's on this board to replace");
  const late = old.allowance === "lateRuns" ? "A late run cannot be replaced. Withdraw it instead." : undefined;
  const reason = whyNotWithdraw(grant, { ...old, teamId }, open) ?? late;
  if (reason) return new Refusal(409, "not-withdrawable", reason);
  const sharesSlot = all.some(
    (run) => (run.replacesId === id || run.id === old.replacesId) && LIVE.includes(run.status),
  );
  const pending = "A replacement in this slot is still being scored. Wait for its verdict.";
  return sharesSlot ? new Refusal(409, "replacement-pending", pending) : undefined;
}
