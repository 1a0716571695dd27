import { inArray, sql } from "drizzle-orm";
import type { Work } from "../calls/work.ts";
import { boards } from "./tables.ts";

/** Ends these boards' cached leaderboards. Call it after changing runs, so that locks are always taken in one order. */
export async function reviseBoards({ tx }: Work, ids: string[]): Promise<void> {
  if (ids.length > 0) await tx.update(boards).set({ revision: sql`gen_random_uuid()` }).where(inArray(boards.id, ids));
}
