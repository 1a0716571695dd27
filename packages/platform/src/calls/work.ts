import { eq, sql } from "drizzle-orm";
import type { Context, Queries } from "../context.ts";
import { queueAll, type Ticket } from "../derivations/queueing.ts";
import { tasks } from "../tasks/tables.ts";

/**
 * `shared` is for work on runs, which goes on side by side. `exclusive` is for whatever changes the task, its
 * schedule or its teams: it waits for the work on runs, and gives the task a new revision.
 */
export type Lock = "shared" | "exclusive";

/** One transaction, or a read outside any. Query only through `tx`: the embedded database has a single session. */
export interface Work {
  context: Context;
  tx: Queries;
  /** Read again once the task's lock is held, so that times follow the order of the locks. */
  now: Date;
  lock?: { taskId: string; mode: Lock };
  /** Derivations to queue after the commit. */
  toQueue: Ticket[];
}

export function reading(context: Context): Work {
  return { context, tx: context.db, now: context.clock(), toQueue: [] };
}

export async function transact<Result>(context: Context, act: (work: Work) => Promise<Result>): Promise<Result> {
  const work = reading(context);
  const result = await context.transaction(async (tx) => {
    work.tx = tx;
    const acted = await act(work);
    if (work.lock?.mode === "exclusive") {
      await tx.update(tasks).set({ revision: sql`gen_random_uuid()` }).where(eq(tasks.id, work.lock.taskId));
    }
    return acted;
  });
  // Nobody waits for the queue: the rows are committed, and the sweep queues whatever this does not.
  queueAll(context, work.toQueue).catch((err: unknown) => context.log.warn({ err }, "The queue took no jobs"));
  return result;
}

/** An advisory lock, not a row lock: those let a stream of uploads starve the organizer who closes the phase. */
export async function lockTask(work: Work, task: { id: string } | { slug: string }, mode: Lock): Promise<void> {
  const take = sql.raw(mode === "shared" ? "pg_advisory_xact_lock_shared" : "pg_advisory_xact_lock");
  const [locked] = await work.tx
    .select({ taskId: tasks.id, held: sql`${take}(hashtextextended(${tasks.id}::text, 0))` })
    .from(tasks)
    .where("id" in task ? eq(tasks.id, task.id) : eq(tasks.slug, task.slug));
  if (locked) work.lock = { taskId: locked.taskId, mode };
  work.now = work.context.clock();
}
