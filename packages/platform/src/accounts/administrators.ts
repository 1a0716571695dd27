import { eq, sql } from "drizzle-orm";
import { Refusal } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import { accounts } from "./tables.ts";

/** The administrators' ids. Until the commit, nobody else who asks this can add or take away one. */
export async function holdAdministrators({ tx }: Work): Promise<string[]> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended('administrators', 0))`);
  const found = await tx.select({ id: accounts.id }).from(accounts).where(eq(accounts.administrator, true));
  return found.map(({ id }) => id);
}

export async function requireAnotherAdministrator(work: Work, accountId: string): Promise<void> {
  const [first, ...others] = await holdAdministrators(work);
  if (first === accountId && others.length === 0) {
    throw new Refusal(409, "last-administrator", "This is the site's only administrator. Make another first.");
  }
}
