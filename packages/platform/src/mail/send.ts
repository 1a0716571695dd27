import { and, eq, inArray, isNotNull, lte, notExists, type SQL, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { MINUTE_MS } from "../durations.ts";
import { site } from "../site/tables.ts";
import { type Fault, faultOf } from "./fault.ts";
import { mails } from "./tables.ts";

type Mail = typeof mails.$inferSelect;

/** Longer than the mailer's time-outs allow one mail. A worker that is killed holds its mail back only this long. */
const CLAIM_MS = 5 * MINUTE_MS;
/** So that a worker that is asked to stop is not kept waiting. */
const MOST_IN_A_ROUND = 100;

/** One statement, so that no transaction is open while the mail server is slow, and no two workers take one mail. */
async function claimMail({ db, clock }: Context): Promise<Mail | undefined> {
  const now = clock();
  const paused = db.select().from(site).where(isNotNull(site.pausedAt));
  const due = db
    .select({ id: mails.id })
    .from(mails)
    .where(and(lte(mails.nextTryAt, now), notExists(paused)))
    .orderBy(mails.nextTryAt)
    .limit(1)
    .for("update", { skipLocked: true });
  const [mail] = await db
    .update(mails)
    .set({ nextTryAt: new Date(+now + CLAIM_MS) })
    .where(eq(mails.id, sql`(${due})`))
    .returning();
  return mail;
}

/** The wait doubles from 5 seconds with each of a mail's tries, up to 10 minutes. */
async function postpone({ db }: Context, which: SQL, from: Date, fault: Fault): Promise<void> {
  const seconds = sql`least(600, 5 * 2 ^ least(${mails.tries}, 10))`;
  const nextTryAt = sql`${from}::timestamptz + ${seconds} * interval '1 second'`;
  await db
    .update(mails)
    .set({ tries: sql`${mails.tries} + 1`, fault: fault.message, nextTryAt })
    .where(which);
}

/** Says whether the server is worth trying with the next mail. */
async function deliver(context: Context, mail: Mail): Promise<boolean> {
  const { db, mailer, clock, log } = context;
  const fault = await mailer?.send({ ...mail, messageId: mail.id }).then(() => undefined, faultOf);
  if (fault) log.warn({ mail: mail.id, fault: fault.kind, code: fault.code }, "A mail was not sent");
  if (!fault || fault.kind === "refused") {
    await db.delete(mails).where(eq(mails.id, mail.id));
    return true;
  }
  const now = clock();
  // A second behind the others, in case it is this very mail that the server hangs up on.
  await postpone(context, eq(mails.id, mail.id), new Date(+now + 1000), fault);
  if (fault.kind === "deferred") return true;
  const waiting = db
    .select({ id: mails.id })
    .from(mails)
    .where(lte(mails.nextTryAt, now))
    .for("update", { skipLocked: true });
  await postpone(context, inArray(mails.id, waiting), now, fault);
  return false;
}

/** A mail is sent at least once: a worker killed just after the server took it sends it again, under the same id. */
export async function sendMail(context: Context): Promise<void> {
  for (let sent = 0; context.mailer && sent < MOST_IN_A_ROUND && !context.stopping.aborted; sent++) {
    const mail = await claimMail(context);
    if (!mail || !(await deliver(context, mail))) return;
  }
}
