import { eq, not } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { boards } from "../boards/tables.ts";
import { reading } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { requestInTurn } from "../derivations/turns.ts";
import { DAY_MS } from "../durations.ts";
import { phaseState } from "../schedule/state.ts";
import { tasks } from "../tasks/tables.ts";
import { taskAt } from "../tasks/task.ts";
import { boardComparison } from "./board-comparison.ts";

/** Each is asked for again once a day, so that the clean-up keeps it. */
const askedFor = new LRUCache<string, true>({ max: 100_000, ttl: DAY_MS });

/** A closed board is compared ahead of its first reader. An open one changes with each upload, so it waits to be read. */
export async function prepareComparisons(context: Context): Promise<void> {
  const work = reading(context);
  const rows = await work.tx
    .select({ id: boards.id, revision: boards.revision, taskId: tasks.id, taskRevision: tasks.revision })
    .from(boards)
    .innerJoin(tasks, eq(tasks.id, boards.taskId))
    .where(not(tasks.draft));
  for (const { id, revision, taskId, taskRevision } of rows) {
    const key = `${taskRevision} ${revision}`;
    if (askedFor.has(key)) continue;
    const task = await taskAt(work, taskId, taskRevision);
    const board = task.boards.find((known) => known.id === id);
    if (!board || !phaseState(task.schedule, board.phase, +work.now).closedForAll) continue;
    const { job } = await boardComparison(work, task, board, revision);
    if (!job || (await requestInTurn(context, job))) askedFor.set(key, true);
  }
}
