import { and, eq, sql } from "drizzle-orm";
import { signInEnds } from "../accounts/credentials.ts";
import { hashSecret } from "../accounts/secrets.ts";
import { accounts, credentials } from "../accounts/tables.ts";
import { frequentRead } from "../calls/frequent-read.ts";
import { reading } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { HOUR_MS } from "../durations.ts";

/** A signed-in person, and the limits of the credential that they showed. */
export interface Actor {
  accountId: string;
  name: string;
  administrator: boolean;
  mayCreateTasks: boolean;
  credentialId: string;
  onlyTaskId: string | null;
  onlySubmitting: boolean;
}

const credentialOf = frequentRead((queries) =>
  queries
    .select({
      accountId: accounts.id,
      name: accounts.name,
      administrator: accounts.administrator,
      mayCreateTasks: accounts.mayCreateTasks,
      credentialId: credentials.id,
      onlyTaskId: credentials.onlyTaskId,
      onlySubmitting: credentials.onlySubmitting,
      createdAt: credentials.createdAt,
      expiresAt: credentials.expiresAt,
      usedAt: credentials.usedAt,
    })
    .from(credentials)
    .innerJoin(accounts, eq(accounts.id, credentials.accountId))
    .where(and(eq(credentials.secretHash, sql.placeholder("hash")), eq(credentials.kind, sql.placeholder("kind")))),
);

export async function authenticate(
  context: Context,
  kind: "token" | "sign-in",
  secret: string,
): Promise<Actor | undefined> {
  const work = reading(context);
  const { now } = work;
  const [found] = await credentialOf(work, { hash: hashSecret(secret), kind });
  if (!found || (found.expiresAt && found.expiresAt <= now)) return undefined;
  const { createdAt, expiresAt, usedAt, ...actor } = found;
  if (!usedAt || +now - +usedAt >= HOUR_MS) {
    // A site that cannot write, as with a full disk, can still be read.
    await context.db
      .update(credentials)
      .set({ usedAt: now, expiresAt: kind === "sign-in" && expiresAt ? signInEnds(createdAt, now) : undefined })
      .where(eq(credentials.id, actor.credentialId))
      .catch((err: unknown) => context.log.warn({ err }, "A credential's use was not recorded"));
  }
  return actor;
}
