import { eq, getTableColumns, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { credentials } from "../accounts/tables.ts";
import { auditEntries } from "../audit/tables.ts";
import { allTables } from "../backups/holdings.ts";
import type { Work } from "../calls/work.ts";
import { files } from "../files/tables.ts";
import { tasks } from "./tables.ts";
import type { Task } from "./task.ts";
import { blankSource } from "./task-file.ts";

const KEPT: PgTable[] = [auditEntries, files];

export const isErased = sql`${tasks.slug} = ${tasks.id}::text`;

/**
 * Leaves an empty draft that nobody organizes, under its id in place of its slug. The audit log still refers to that
 * row, and the clean-up finds the files through it. The caller holds the task's exclusive lock.
 */
export async function eraseTask({ tx }: Work, { id, slug }: Task): Promise<void> {
  await tx.delete(credentials).where(eq(credentials.onlyTaskId, id));
  // What hangs on a board or a team goes with it.
  for (const table of allTables().toReversed()) {
    const { taskId } = getTableColumns(table);
    if (taskId && !KEPT.includes(table)) await tx.delete(table).where(eq(taskId, id));
  }
  const source = blankSource(slug);
  const blank = { slug: id, draft: true, source, description: null, agreement: null, pausedAt: null };
  await tx
    .update(tasks)
    .set({ ...blank, revision: sql`gen_random_uuid()` })
    .where(eq(tasks.id, id));
}
