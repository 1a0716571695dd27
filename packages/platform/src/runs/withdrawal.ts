import type { OnBoard } from "../access/rules.ts";
import { phaseState } from "../schedule/state.ts";
import { LIVE } from "./slots.ts";
import type { Run } from "./tables.ts";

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
