import { and, asc, eq, inArray, type SQL } from "drizzle-orm";
import type { Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { queueAll, TICKET } from "./queueing.ts";
import { derivations } from "./tables.ts";

/** Jobs are swept in the order in which they run, so whatever the queue has lost soon is among the first. */
const SWEPT_AT_ONCE = 200;

/** Postgres is the only record: this puts back whatever the queue lacks. */
export async function sweepDerivations(context: Context): Promise<void> {
  for (const lane of ["fast", "slow"] as const) {
    const pending = await context.db
      .select(TICKET)
      .from(derivations)
      .where(and(eq(derivations.status, "pending"), eq(derivations.lane, lane)))
      .orderBy(asc(derivations.yields), asc(derivations.wantedAt))
      .limit(SWEPT_AT_ONCE);
    await queueAll(context, pending);
  }
}

/** Makes the failed derivations that `which` picks pending again, and counts them. */
export async function retryDerivations(work: Work, which?: SQL): Promise<number> {
  const failed = inArray(derivations.status, which ? ["failed", "over-cap"] : ["failed"]);
  const retried = await work.tx
    .update(derivations)
    .set({ status: "pending" })
    .where(and(failed, which))
    .returning(TICKET);
  work.toQueue.push(...retried);
  return retried.length;
}
