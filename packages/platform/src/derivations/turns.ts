import { and, eq, ne, sql } from "drizzle-orm";
import { untilSettled } from "../calls/signals.ts";
import { reading, transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import type { Job } from "./derivation.ts";
import { type JobState, notDerived, request, statesOf, WAIT_SECONDS } from "./request.ts";
import { derivations } from "./tables.ts";

// For work that a mere look asks for. A topic has one pending job at most, however many people look and however fast
// its inputs change. A job that finds its topic busy is not recorded: the next look asks for whatever is current then.

export interface TopicalJob<Output = unknown> extends Job<Output> {
  topic: string;
  /** It makes the topic's earlier jobs useless, so they are forgotten. */
  supersedes?: boolean;
}

async function pendingOn({ tx }: Work, topic: string): Promise<string | undefined> {
  const [row] = await tx
    .select({ hash: derivations.hash })
    .from(derivations)
    .where(and(eq(derivations.topic, topic), eq(derivations.status, "pending")));
  return row?.hash;
}

/** Says whether it was the job's turn. Call it outside a transaction. */
export function requestInTurn(context: Context, job: TopicalJob): Promise<boolean> {
  return transact(context, async (work) => {
    await work.tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${job.topic}, 0))`);
    if (((await pendingOn(work, job.topic)) ?? job.hash) !== job.hash) return false;
    if (job.supersedes) {
      await work.tx.delete(derivations).where(and(eq(derivations.topic, job.topic), ne(derivations.hash, job.hash)));
    }
    // One that has ended is only kept from the clean-up: a look must not have a failure tried again and again.
    const { rowCount } = await work.tx
      .update(derivations)
      .set({ wantedAt: work.now })
      .where(eq(derivations.hash, job.hash));
    if (!rowCount) await request(work, [job]);
    return true;
  });
}

/**
 * The job's state once it has ended or `seconds` are up. It is `unasked` while it waits for its turn. `beforeAsking`
 * may refuse new work. Call it outside a transaction.
 */
export async function peekInTurn<Output>(
  context: Context,
  job: TopicalJob<Output>,
  seconds = 0,
  beforeAsking?: () => Promise<void>,
): Promise<JobState<Output>> {
  const work = reading(context);
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const [state] = (await statesOf(work, [job])) as [JobState<Output>];
    if (state.status !== "unasked" && state.status !== "pending") return state;
    const ahead = state.status === "pending" ? job.hash : await pendingOn(work, job.topic);
    if (!ahead) {
      await beforeAsking?.();
      await requestInTurn(context, job);
      continue;
    }
    const left = (deadline - performance.now()) / 1000;
    const hasEnded = async (): Promise<boolean> =>
      (await work.tx.$count(derivations, and(eq(derivations.hash, ahead), eq(derivations.status, "pending")))) === 0;
    if (left <= 0 || !(await untilSettled(context, [ahead], left, hasEnded))) return state;
  }
}

export async function outputInTurn<Output>(context: Context, job: TopicalJob<Output>): Promise<Output> {
  const { status, output } = await peekInTurn(context, job, WAIT_SECONDS);
  if (status !== "done") throw notDerived(status);
  return output as Output;
}
