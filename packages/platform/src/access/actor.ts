import { and, eq, gt, isNull, or } from "drizzle-orm";
import { hashSecret } from "../accounts/secrets.ts";
import { accounts, credentials } from "../accounts/tables.ts";
import type { Context } from "../context.ts";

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

export async function authenticate(
  context: Context,
  kind: "token" | "sign-in",
  secret: string,
): Promise<Actor | undefined> {
  const [actor] = await context.db
    .select({
      accountId: accounts.id,
      name: accounts.name,
      administrator: accounts.administrator,
      mayCreateTasks: accounts.mayCreateTasks,
      credentialId: credentials.id,
      onlyTaskId: credentials.onlyTaskId,
      onlySubmitting: credentials.onlySubmitting,
    })
    .from(credentials)
    .innerJoin(accounts, eq(accounts.id, credentials.accountId))
    .where(
      and(
        eq(credentials.secretHash, hashSecret(secret)),
        eq(credentials.kind, kind),
        or(isNull(credentials.expiresAt), gt(credentials.expiresAt, context.clock())),
      ),
    );
  return actor;
}
