import type { Actor } from "../access/actor.ts";
import type { Work } from "../calls/work.ts";
import { auditEntries } from "./tables.ts";

/** With no actor, the entry says that goldrun itself acted. */
export async function recordInAudit(
  work: Work & { actor?: Pick<Actor, "accountId" | "name"> },
  action: string,
  details: Record<string, unknown>,
): Promise<void> {
  await work.tx.insert(auditEntries).values({
    taskId: work.lock?.taskId,
    accountId: work.actor?.accountId,
    actor: work.actor?.name ?? "goldrun",
    action,
    details,
    at: work.now,
  });
}
