import { and, eq, not, sql } from "drizzle-orm";
import { recordInAudit } from "../audit/record.ts";
import { auditEntries } from "../audit/tables.ts";
import { lockTask, reading, transact } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { MINUTE_MS } from "../durations.ts";
import { mailOrganizers } from "../mail/post.ts";
import { tasks } from "../tasks/tables.ts";
import { type Task, taskAt } from "../tasks/task.ts";
import { dueMoments, recordDueMoments } from "./due-moments.ts";
import { spell } from "./moment.ts";
import { hasBeenReleased, momentOf, phaseState } from "./state.ts";

/** Runs that came at the last minute usually hold a publication up for seconds. That is not worth a mail. */
const PATIENCE_MS = MINUTE_MS;

/** Phases whose scheduled publication is overdue. */
export function heldPublications({ schedule }: Task, now: number): string[] {
  return Object.keys(schedule.planned).filter(
    (phase) =>
      !phaseState(schedule, phase, now).published &&
      hasBeenReleased(schedule, momentOf(schedule, phase, "publishes"), now - PATIENCE_MS),
  );
}

/** Requests record what is due by themselves. This does it for a task that nobody is looking at, and tells of delays. */
export async function followSchedules(context: Context): Promise<void> {
  const work = reading(context);
  for (const { id, revision } of await work.tx
    .select({ id: tasks.id, revision: tasks.revision })
    .from(tasks)
    .where(not(tasks.draft))) {
    const task = await taskAt(work, id, revision);
    if ((await dueMoments(work, task)).length > 0) await recordDueMoments(context, id);
    else for (const phase of heldPublications(task, +work.now)) await tellOnce(context, task, phase);
  }
}

function tellOnce(context: Context, task: Task, phase: string): Promise<void> {
  const details = { phase, due: spell(momentOf(task.schedule, phase, "publishes")) };
  const told = and(
    eq(auditEntries.taskId, task.id),
    eq(auditEntries.action, "holdPublication"),
    sql`${auditEntries.details}::text = ${JSON.stringify(details)}`,
  );
  return transact(context, async (work) => {
    await lockTask(work, { id: task.id }, "shared");
    if ((await work.tx.$count(auditEntries, told)) > 0) return;
    await recordInAudit(work, "holdPublication", details);
    const text = `"${phase}" was to be published at ${details.due}. It will be as soon as it is closed for every team and each on-time run is scored.`;
    await mailOrganizers(work, task, "A publication is waiting", text);
  });
}
