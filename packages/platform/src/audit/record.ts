import type { Actor } from "../access/actor.ts";
import type { Work } from "../calls/work.ts";
import { auditEntries } from "./tables.ts";

/** With no actor, the entry says that goldrun itself acted. With no task, it is in the site's log. */
export async function recordInAudit(
  work: Work & { actor?: Pick<Actor, "accountId" | "name"> },
  action: string,
  details: Record<string, unknown>,
  taskId = work.lock?.taskId,
): Promise<void> {
  await work.tx.insert(auditEntries).values({
    taskId,
    accountId: work.actor?.accountId,
    actor: work.actor?.name ?? "goldrun",
    action,
    details,
    at: work.now,
  });
}
