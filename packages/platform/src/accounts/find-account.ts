import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../access/actor.ts";
import { notSignedIn } from "../access/policy.ts";
import { isUuid, line } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import { type Account, accounts } from "./tables.ts";

export const ofAccount = z.object({ account: line(254).describe("Its id or its e-mail address.") });

export async function findAccount({ tx }: Work, which: string): Promise<Account> {
  const named = isUuid(which) ? eq(accounts.id, which) : eq(accounts.email, which.toLowerCase());
  const [account] = await tx.select().from(accounts).where(named);
  if (!account) throw notFound("such account");
  return account;
}

export async function accountOf({ tx }: Work, actor: Actor): Promise<Account> {
  const [account] = await tx.select().from(accounts).where(eq(accounts.id, actor.accountId));
  if (!account) throw notSignedIn();
  return account;
}
