import { and, eq, inArray, sql } from "drizzle-orm";
import { Refusal } from "../calls/refusal.ts";
import { untilSettled } from "../calls/signals.ts";
import { type Call, NotYet } from "../calls/use-case.ts";
import { transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import type { Job, Progress } from "./derivation.ts";
import { TICKET } from "./queueing.ts";
import { type DerivationRow, derivations } from "./tables.ts";

export const WAIT_SECONDS = 120;
const ROWS_A_STATEMENT = 1000;

/**
 * Records that these jobs are wanted, in the caller's transaction, and returns the hashes of those that are already
 * done. One that failed is tried again. The upsert locks each row, so a worker that is finishing one either has
 * finished, or will see whatever this transaction links to it.
 */
export async function request(work: Work, jobs: Job[]): Promise<Set<string>> {
  const distinct = [...new Map(jobs.map((job) => [job.hash, job])).values()];
  const done = new Set<string>();
  for (let first = 0; first < distinct.length; first += ROWS_A_STATEMENT) {
    const rows = await work.tx
      .insert(derivations)
      .values(
        distinct
          .slice(first, first + ROWS_A_STATEMENT)
          .map(({ hash, taskId, derivation, input, lane, yields, topic }) => {
            const { name, version } = derivation;
            return {
              hash,
              taskId,
              name,
              version,
              input,
              lane,
              yields,
              topic,
              status: "pending" as const,
              wantedAt: work.now,
            };
          }),
      )
      .onConflictDoUpdate({
        target: derivations.hash,
        set: {
          status: sql`case ${derivations.status} when 'done' then 'done' else 'pending' end`,
          lane: sql`case when ${derivations.alone} or excluded.lane = 'slow' then ${derivations.lane} else 'fast' end`,
          yields: sql`${derivations.yields} and excluded.yields`,
          wantedAt: work.now,
        },
      })
      .returning({ ...TICKET, status: derivations.status });
    for (const row of rows) {
      if (row.status === "done") done.add(row.hash);
      else work.toQueue.push(row);
    }
  }
  return done;
}

export interface JobState<Output> {
  status: DerivationRow["status"] | "unasked";
  output?: Output;
  progress: Progress | null;
  /** For organizers only. */
  error: string | null;
  finishedAt: Date | null;
}

export async function statesOf<Output>({ tx }: Work, jobs: Job<Output>[]): Promise<JobState<Output>[]> {
  const { hash, status, output, progress, error, finishedAt } = derivations;
  const hashes = jobs.map((job) => job.hash);
  const rows = await tx
    .select({ hash, status, output, progress, error, finishedAt })
    .from(derivations)
    .where(inArray(hash, hashes));
  const found = new Map(rows.map((row) => [row.hash, { ...row, output: (row.output ?? undefined) as Output }]));
  return hashes.map((key) => found.get(key) ?? { status: "unasked", progress: null, error: null, finishedAt: null });
}

/** For a view that shows progress instead of waiting. It asks for the job if nobody has. */
export async function peek<Output>(call: Call, job: Job<Output>): Promise<JobState<Output>> {
  const [state] = await statesOf(call, [job]);
  if (state && state.status !== "unasked") return state;
  throw new NotYet(async (context) => void (await transact(context, (work) => request(work, [job]))));
}

/** These jobs' outputs. If one is not there yet, the call gives up its transaction, waits, and starts again. */
export async function outputsOf<Output>(call: Call, jobs: Job<Output>[]): Promise<Output[]> {
  const states = await statesOf(call, jobs);
  const missing = jobs.filter((_, index) => states[index]?.status !== "done");
  if (missing.length > 0) throw new NotYet((context) => derive(context, missing));
  return states.map((state) => state.output as Output);
}

export async function outputOf<Output>(call: Call, job: Job<Output>): Promise<Output> {
  return (await outputsOf(call, [job]))[0] as Output;
}

/** Asks for these jobs and waits until all are done. Call it outside a transaction. */
async function derive(context: Context, jobs: Job[]): Promise<void> {
  await transact(context, (work) => request(work, jobs));
  const hashes = jobs.map((job) => job.hash);
  const counted = (status: DerivationRow["status"]): Promise<number> =>
    context.db.$count(derivations, and(inArray(derivations.hash, hashes), eq(derivations.status, status)));
  if (!(await untilSettled(context, hashes, WAIT_SECONDS, async () => (await counted("pending")) === 0))) {
    throw notDerived("pending");
  }
  for (const status of ["over-cap", "failed"] as const) if (await counted(status)) throw notDerived(status);
}

/** The answer to someone who has waited for an output in vain. */
export function notDerived(status: JobState<unknown>["status"]): Refusal {
  if (status === "over-cap") {
    return new Refusal(
      413,
      "too-large",
      "This needs more memory or time than a worker may use. An administrator can raise both.",
    );
  }
  if (status === "failed") {
    return new Refusal(
      503,
      "derivation-failed",
      "A worker failed to prepare this. The fault is the site's, not yours.",
      { retryAfter: 60 },
    );
  }
  return new Refusal(503, "not-ready", "A worker has not finished preparing this. Try again shortly.", {
    retryAfter: 5,
  });
}
