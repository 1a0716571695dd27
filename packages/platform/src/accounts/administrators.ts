import { eq, sql } from "drizzle-orm";
import { recordInAudit } from "../audit/record.ts";
import { Refusal } from "../calls/refusal.ts";
import { transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { issueLink } from "./links.ts";
import { accounts } from "./tables.ts";

/** The administrators' ids. Until the commit, nobody else who asks this can add or take away one. */
export async function holdAdministrators({ tx }: Work): Promise<string[]> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended('administrators', 0))`);
  const found = await tx.select({ id: accounts.id }).from(accounts).where(eq(accounts.administrator, true));
  return found.map(({ id }) => id);
}

/** It holds nothing, so a call that would take one away uses `requireAnotherAdministrator`. */
export async function whyNotStopAdministering({ tx }: Work, accountId: string): Promise<Refusal | undefined> {
  const [first, other] = await tx.select({ id: accounts.id }).from(accounts).where(eq(accounts.administrator, true));
  if (first?.id !== accountId || other) return undefined;
  return new Refusal(409, "last-administrator", "This is the site's only administrator. Make another first.");
}

export async function requireAnotherAdministrator(work: Work, accountId: string): Promise<void> {
  await holdAdministrators(work);
  const refusal = await whyNotStopAdministering(work, accountId);
  if (refusal) throw refusal;
}

/** For the operator's terminal: the way back in when the only administrator has lost their password. */
export function administratorLinks(context: Context): Promise<{ email: string; link: string }[]> {
  return transact(context, async (work) => {
    const issued = [];
    for (const { id, email } of await work.tx.select().from(accounts).where(eq(accounts.administrator, true))) {
      issued.push({ email, link: (await issueLink(work, "reset", 1, { accountId: id })).link });
      await recordInAudit(work, "issuePasswordLink", { account: email });
    }
    return issued;
  });
}
