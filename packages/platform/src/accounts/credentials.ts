import { and, eq, gt, isNull, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Work } from "../calls/work.ts";
import { DAY_MS } from "../durations.ts";
import { tasks } from "../tasks/tables.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import { credentials } from "./tables.ts";

/** A sign-in ends 14 days after it was last used, and after 30 days in any case. */
export function signInEnds(createdAt: Date, usedAt: Date): Date {
  return new Date(Math.min(+usedAt + 14 * DAY_MS, +createdAt + 30 * DAY_MS));
}

type NewCredential = Omit<typeof credentials.$inferInsert, "secretHash" | "createdAt">;

/** The secret is given this once. */
export async function issueCredential(work: Work, credential: NewCredential): Promise<{ id: string; secret: string }> {
  const secret = newSecret();
  const [issued] = await work.tx
    .insert(credentials)
    .values({ ...credential, secretHash: hashSecret(secret), createdAt: work.now })
    .returning({ id: credentials.id });
  return { id: issued?.id as string, secret };
}

export const credentialView = z.object({
  id: z.string(),
  kind: z.enum(["token", "sign-in"]),
  name: z.string(),
  task: z.string().nullable().describe("The one task that it is limited to."),
  onlySubmitting: z.boolean(),
  createdAt: z.date(),
  expiresAt: z.date().nullable(),
  usedAt: z.date().nullable().describe("When it was last used, to the hour."),
});

/** Those that have not expired, oldest first. */
export function liveCredentials({ tx, now }: Work, which: SQL): Promise<z.input<typeof credentialView>[]> {
  const { id, kind, name, onlySubmitting, createdAt, expiresAt, usedAt } = credentials;
  return tx
    .select({ id, kind, name, task: tasks.slug, onlySubmitting, createdAt, expiresAt, usedAt })
    .from(credentials)
    .leftJoin(tasks, eq(tasks.id, credentials.onlyTaskId))
    .where(and(which, or(isNull(expiresAt), gt(expiresAt, now))))
    .orderBy(createdAt, id);
}

/** With no kind, tokens and sign-ins alike. */
export async function endCredentials({ tx }: Work, accountId: string, kind?: "sign-in"): Promise<void> {
  await tx.delete(credentials).where(and(eq(credentials.accountId, accountId), kind && eq(credentials.kind, kind)));
}
