import { and, eq, isNull, type SQL } from "drizzle-orm";
import { accounts } from "../accounts/tables.ts";
import type { Work } from "../calls/work.ts";
import type { Task } from "../tasks/task.ts";
import { participants } from "../teams/tables.ts";
import { mails } from "./tables.ts";

/** Leaves mail for the worker to send, if the transaction commits. On a site with no mail it does nothing. */
export async function postMail(work: Work, addresses: string[], subject: string, text: string): Promise<void> {
  if (!work.context.settings.smtpUrl || addresses.length === 0) return;
  await work.tx.insert(mails).values(addresses.map((to) => ({ to, subject, text, nextTryAt: work.now })));
}

export async function mailParticipants(
  work: Work,
  task: Task,
  who: SQL | undefined,
  subject: string,
  text: string,
): Promise<void> {
  const { smtpUrl, publicUrl } = work.context.settings;
  if (!smtpUrl) return;
  const people = await work.tx
    .select({ email: accounts.email })
    .from(participants)
    .innerJoin(accounts, eq(accounts.id, participants.accountId))
    .where(and(eq(participants.taskId, task.id), isNull(participants.leftAt), who));
  const addresses = people.map((person) => person.email);
  const link = new URL(`/tasks/${task.slug}`, publicUrl);
  await postMail(work, addresses, `[${task.document.title}] ${subject}`, `${text}\n\n${link}\n`);
}

export function mailTeam(work: Work, task: Task, teamId: string, subject: string, text: string): Promise<void> {
  return mailParticipants(work, task, eq(participants.teamId, teamId), subject, text);
}

export function mailOrganizers(work: Work, task: Task, subject: string, text: string): Promise<void> {
  return mailParticipants(work, task, isNull(participants.teamId), subject, text);
}
