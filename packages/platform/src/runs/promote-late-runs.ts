import { and, eq, inArray } from "drizzle-orm";
import type { Work } from "../calls/work.ts";
import { whyNotCloseLater } from "../schedule/moved-moments.ts";
import { closesFor } from "../schedule/state.ts";
import type { Task } from "../tasks/task.ts";
import { LIVE, slotCount, slotHolders, teamRuns } from "./slots.ts";
import { runs } from "./tables.ts";

/** After a deadline has moved: late runs from before the new time become on-time, oldest first, as far as slots allow. */
export async function promoteLateRuns(work: Work, task: Task, phase: string): Promise<number> {
  // Giving the same extension again must not move results that are out.
  if (whyNotCloseLater(task, phase, +work.now)) return 0;
  const promoted: string[] = [];
  for (const board of task.boards.filter((known) => known.phase === phase)) {
    const late = await work.tx
      .select({ id: runs.id, teamId: runs.teamId })
      .from(runs)
      .where(and(eq(runs.boardId, board.id), eq(runs.timing, "late"), inArray(runs.status, LIVE)));
    for (const teamId of new Set(late.flatMap((run) => run.teamId ?? []))) {
      const all = await teamRuns(work, board, teamId);
      const free = Math.max(0, slotCount(board.rules, "runs") - slotHolders(all, "runs").length);
      const closes = closesFor(task.schedule, phase, teamId);
      const inTime = all.filter((run) => late.some(({ id }) => id === run.id) && +run.receivedAt < closes);
      promoted.push(...inTime.slice(0, free).map((run) => run.id));
    }
  }
  if (promoted.length > 0)
    await work.tx.update(runs).set({ timing: "on-time", allowance: "runs" }).where(inArray(runs.id, promoted));
  return promoted.length;
}
