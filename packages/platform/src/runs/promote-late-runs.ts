import { and, eq, inArray, isNotNull } from "drizzle-orm";
import type { Work } from "../calls/work.ts";
import { whyNotCloseLater } from "../schedule/moved-moments.ts";
import { closesFor } from "../schedule/state.ts";
import type { Task } from "../tasks/task.ts";
import { LIVE, slotCount, slotHolders } from "./slots.ts";
import { runs } from "./tables.ts";

/** After a deadline has moved or `runs` has risen: late runs from before a team's deadline become on-time, oldest first, as far as slots allow. */
export async function promoteLateRuns(work: Work, task: Task, phase: string): Promise<number> {
  // Giving the same extension again must not move results that are out.
  if (whyNotCloseLater(task, phase, +work.now)) return 0;
  const promoted: string[] = [];
  for (const board of task.boards.filter((known) => known.phase === phase)) {
    const { id, teamId, status, sha256, timing, allowance, replacesId, receivedAt } = runs;
    const live = await work.tx
      .select({ id, teamId, status, sha256, timing, allowance, replacesId, receivedAt })
      .from(runs)
      .where(and(eq(runs.boardId, board.id), isNotNull(teamId), inArray(status, LIVE)))
      .orderBy(runs.position);
    for (const team of new Set(live.filter((run) => run.timing === "late").map((run) => run.teamId as string))) {
      const own = live.filter((run) => run.teamId === team);
      const free = Math.max(0, slotCount(board.rules, "runs") - slotHolders(own, "runs").length);
      const closes = closesFor(task.schedule, phase, team);
      const inTime = own.filter((run) => run.timing === "late" && +run.receivedAt < closes);
      promoted.push(...inTime.slice(0, free).map((run) => run.id));
    }
  }
  if (promoted.length > 0)
    await work.tx.update(runs).set({ timing: "on-time", allowance: "runs" }).where(inArray(runs.id, promoted));
  return promoted.length;
}
