import { eq, gt, sql } from "drizzle-orm";
import type { Context, Queries } from "../context.ts";
import { DAY_MS } from "../durations.ts";
import { holds } from "./tables.ts";

/** How long the hold of a killed process stays. */
const HOLD_MS = DAY_MS;
const HOLDS_LOCK = sql`hashtext('goldrun:holds')`;

/** No blob is removed from now until the returned function is called. */
export async function holdBlobs({ db, transaction, clock }: Context): Promise<() => Promise<void>> {
  const [hold] = await transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${HOLDS_LOCK})`);
    return tx
      .insert(holds)
      .values({ until: new Date(+clock() + HOLD_MS) })
      .returning();
  });
  return async () => void (await db.delete(holds).where(eq(holds.id, hold?.id ?? "")));
}

/** If not, no hold can begin until this transaction ends. */
export async function blobsAreHeld(tx: Queries, now: Date): Promise<boolean> {
  await tx.execute(sql`select pg_advisory_xact_lock_shared(${HOLDS_LOCK})`);
  return (await tx.$count(holds, gt(holds.until, now))) > 0;
}
