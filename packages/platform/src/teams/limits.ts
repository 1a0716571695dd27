import type { Actor } from "../access/actor.ts";
import { countTry } from "../calls/rate-limit.ts";
import type { Call } from "../calls/use-case.ts";
import type { Task } from "../tasks/task.ts";

// Registering mails the organizers and inviting mails anybody, so neither may be repeated without end.

const MOST = 30;

export function countRegistration({ context }: Call, task: Task, { accountId }: Actor): Promise<void> {
  const name = `${MOST} tries an hour to register in a task`;
  return countTry(context, { key: `registrations ${task.id} ${accountId}`, most: MOST, seconds: 3600, name });
}

export function countInvitation({ context }: Call, { accountId }: Actor): Promise<void> {
  const name = `${MOST} invitations an hour`;
  return countTry(context, { key: `invitations ${accountId}`, most: MOST, seconds: 3600, name });
}
