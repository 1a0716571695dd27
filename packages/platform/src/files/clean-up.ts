import { and, eq, lt, ne, sql } from "drizzle-orm";
import { builtBaselines } from "../baselines/tables.ts";
import type { Context } from "../context.ts";
import { derivations } from "../derivations/tables.ts";
import { DAY_MS } from "../durations.ts";
import { evaluations, runs } from "../runs/tables.ts";
import { blobsAreHeld } from "./holds.ts";
import { neededBlobs } from "./needed-blobs.ts";
import { files, holds } from "./tables.ts";

/** What the slow lane made costs minutes to make again, so it stays longer. */
const DERIVATION_DAYS = { fast: 1, slow: 30 };

/**
 * Removes what nothing has needed for a day. Blobs go by their rows and never by a listing of the store, so a site
 * that is started on the wrong database removes nothing.
 */
export async function cleanUp(context: Context): Promise<void> {
  const { db, transaction, clock } = context;
  const now = clock();
  const lapsed = lt(files.storedAt, new Date(+now - DAY_MS));
  await db.delete(holds).where(lt(holds.until, now));
  for (const { taskId } of await db.selectDistinct({ taskId: files.taskId }).from(files).where(lapsed)) {
    const ofTask = and(eq(files.taskId, taskId), lapsed);
    const dropped = await transaction(async (tx) => {
      if (await blobsAreHeld(tx, now)) return [];
      // Whatever starts to need a blob renews its row first, which takes it out of both statements.
      await tx
        .update(files)
        .set({ storedAt: now })
        .where(and(ofTask, sql`${files.sha256} in (${neededBlobs(taskId)})`));
      return tx.delete(files).where(ofTask).returning({ sha256: files.sha256 });
    });
    for (const { sha256 } of dropped) await removeIfUnleased(context, sha256);
  }
  // Last, so that whoever has just read a derivation's output still finds its blobs.
  await forgetDerivations(context, now);
}

/** An upload writes its row under the same lock before it keeps its blob, so it comes wholly before or after this. */
export function removeIfUnleased({ transaction, blobs, clock }: Context, sha256: string): Promise<void> {
  return transaction(async (tx) => {
    if (await blobsAreHeld(tx, clock())) return;
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${sha256}, 0))`);
    if ((await tx.$count(files, eq(files.sha256, sha256))) === 0) await blobs.remove(sha256);
  });
}

/** Those that no row points to, such as checks. Whoever wants one again gets it made again. */
async function forgetDerivations({ db }: Context, now: Date): Promise<void> {
  const pointedToByNone = [runs.verdict, evaluations.derivation, builtBaselines.derivation].map(
    (pointer) => sql`not exists (select from ${pointer.table} where ${pointer} = ${derivations.hash})`,
  );
  for (const lane of ["fast", "slow"] as const) {
    const unwanted = lt(derivations.wantedAt, new Date(+now - DERIVATION_DAYS[lane] * DAY_MS));
    await db
      .delete(derivations)
      .where(and(eq(derivations.lane, lane), ne(derivations.status, "pending"), unwanted, ...pointedToByNone));
  }
}
