import { and, eq } from "drizzle-orm";
import type { Actor } from "../access/actor.ts";
import { countTry, networkOf, type RateLimit, requireTryLeft } from "../calls/rate-limit.ts";
import { Refusal } from "../calls/refusal.ts";
import { rateCounts } from "../calls/tables.ts";
import type { Call } from "../calls/use-case.ts";
import { accountOf } from "./find-account.ts";
import { passwordMatches } from "./passwords.ts";
import { hashSecret } from "./secrets.ts";
import { type Account, accounts } from "./tables.ts";

/** A whole classroom behind one address may mistype, but nobody may try one password on every account. */
const ACCOUNTS_AT_ONE_ADDRESS = 30;

function failureLimits({ context, address }: Call, email: string): [RateLimit, RateLimit] {
  const { failedSignIns: most } = context.settings.limits;
  const limit = (key: string, count: number, whose: string): RateLimit => ({
    key: `sign-ins ${networkOf(address)} ${key}`,
    most: count,
    seconds: 15 * 60,
    name: `${count} failed sign-ins in 15 minutes ${whose}`,
  });
  return [
    limit("all", most * ACCOUNTS_AT_ONE_ADDRESS, "from one address"),
    limit(hashSecret(email), most, "for an account from one address"),
  ];
}

/**
 * Every check of a password goes through here, outside a transaction. Only failures count. The limit is asked again
 * once the hash is known, so of many guesses sent at once those past it are refused, right or wrong.
 */
export async function isRightPassword(
  call: Call,
  email: string,
  password: string,
  hash: string | null | undefined,
): Promise<boolean> {
  const limits = failureLimits(call, email);
  for (const limit of limits) await requireTryLeft(call.context, limit);
  const right = await passwordMatches(password, hash, call.address);
  for (const limit of limits) await (right ? requireTryLeft : countTry)(call.context, limit);
  return right;
}

/** For someone who has proved in another way that the account is theirs. */
export async function forgetFailures(call: Call, email: string): Promise<void> {
  const [, ofAccount] = failureLimits(call, email);
  await call.tx.delete(rateCounts).where(eq(rateCounts.key, ofAccount.key));
}

function noMatch({ context }: Call): Refusal {
  const hint = context.settings.smtpUrl
    ? " If you have just signed up, first open the link that was mailed to you."
    : "";
  return new Refusal(401, "wrong-password", `That address and password do not match an account.${hint}`);
}

export function wrongPassword(message = "That is not your password."): Refusal {
  return new Refusal(403, "wrong-password", message, { errors: [{ field: "password", message }] });
}

/** The answer, and the work done for it, are the same for a wrong password and for an address with no account. */
export async function proveAccount(call: Call, email: string, password: string): Promise<Account> {
  const [account] = await call.tx.select().from(accounts).where(eq(accounts.email, email));
  const right = await isRightPassword(call, email, password, account?.passwordHash);
  call.context.log.info({ accountId: account?.id, address: call.address, right }, "A password was tried");
  if (!account || !right) throw noMatch(call);
  return account;
}

/** Asks again of someone who is signed in, before a change that a stolen sign-in must not be enough for. */
export async function proveOwnAccount(call: Call, actor: Actor, password: string): Promise<Account> {
  const account = await accountOf(call, actor);
  const right = await isRightPassword(call, account.email, password, account.passwordHash);
  call.context.log.info({ accountId: account.id, address: call.address, right }, "A password was tried");
  if (!right) throw wrongPassword();
  return account;
}

/** Holds the account until the commit, and refuses if the password that was proved has been changed meanwhile. */
export async function holdProvedAccount(
  call: Call,
  { id, passwordHash }: Account,
  lock: "update" | "no key update" = "no key update",
): Promise<void> {
  const [held] = await call.tx
    .select({ id: accounts.id })
    .from(accounts)
    .where(and(eq(accounts.id, id), eq(accounts.passwordHash, passwordHash ?? "")))
    .for(lock);
  if (!held) throw noMatch(call);
}
