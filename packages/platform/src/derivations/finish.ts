import { and, eq, type Placeholder, type SQL, sql } from "drizzle-orm";
import { buildBaselineRun } from "../baselines/build-baseline-run.ts";
import { enterBuiltBaselines } from "../baselines/sync-baselines.ts";
import { frequentRead } from "../calls/frequent-read.ts";
import { signalSettled } from "../calls/signals.ts";
import { lockTask, reading, transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { storeBlob, WORKER } from "../files/store-file.ts";
import { evaluateRun } from "../runs/evaluate-run.ts";
import { settleRuns } from "../runs/settle-runs.ts";
import type { Order, Product } from "./compute.ts";
import type { Progress } from "./derivation.ts";
import { type DerivationRow, derivations } from "./tables.ts";

export type Outcome = ({ status: "done" } & Product) | { status: "failed" | "over-cap"; error: string };

/** What must commit together with a derivation's outcome. */
const consequences: Record<string, (work: Work, finished: DerivationRow) => Promise<void>> = {
  [evaluateRun.name]: settleRuns,
  [buildBaselineRun.name]: enterBuiltBaselines,
};

const isPending = (hash: string | Placeholder): SQL | undefined =>
  and(eq(derivations.hash, hash), eq(derivations.status, "pending"));

const pendingWithHash = frequentRead((queries) =>
  queries
    .select()
    .from(derivations)
    .where(isPending(sql.placeholder("hash"))),
);

/** Nothing where the job is stale: the queue may carry a hash twice, or one that is long done. */
export async function pendingDerivation(context: Context, hash: string): Promise<DerivationRow | undefined> {
  const [row] = await pendingWithHash(reading(context), { hash });
  return row;
}

/** What a sandbox needs to compute this row, since it has no way to the database. */
export async function orderFor({ db }: Context, { name, version, input }: DerivationRow): Promise<Order> {
  const { uses } = input as { uses?: string[] };
  if (!uses) return { name, version, input };
  const rows = await db
    .select({ hash: derivations.hash, output: derivations.output })
    .from(derivations)
    .where(and(sql`${derivations.hash} = any(${sql.param(uses)}::text[])`, eq(derivations.status, "done")));
  return { name, version, input, used: Object.fromEntries(rows.map(({ hash, output }) => [hash, output])) };
}

export async function recordProgress(context: Context, hash: string, progress: Progress): Promise<void> {
  await context.db.update(derivations).set({ progress }).where(isPending(hash));
}

export async function finishDerivation(context: Context, row: DerivationRow, outcome: Outcome): Promise<void> {
  if (outcome.status === "over-cap" && !row.alone) {
    // Its second try goes in the slow lane, where it holds up nobody's verdict. The sweep queues it.
    await context.db.update(derivations).set({ alone: true, lane: "slow" }).where(isPending(row.hash));
    return;
  }
  if (outcome.status === "done") {
    for (const bytes of outcome.blobs) await storeBlob(context, { taskId: row.taskId, owner: WORKER }, bytes);
  }
  await transact(context, async (work) => {
    await lockTask(work, { id: row.taskId }, "shared");
    const ending = {
      status: outcome.status,
      output: outcome.status === "done" ? outcome.output : null,
      error: outcome.status === "done" ? null : outcome.error.replaceAll("\0", ""),
      progress: null,
      finishedAt: work.now,
    };
    const { rowCount } = await work.tx.update(derivations).set(ending).where(isPending(row.hash));
    if (!rowCount) return;
    await consequences[row.name]?.(work, { ...row, ...ending });
    await signalSettled(work, [row.hash]);
  });
}
