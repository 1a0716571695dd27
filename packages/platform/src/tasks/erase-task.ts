import { eq, sql } from "drizzle-orm";
import { credentials } from "../accounts/tables.ts";
import { announcements } from "../announcements/tables.ts";
import { boards } from "../boards/tables.ts";
import type { Work } from "../calls/work.ts";
import { derivations } from "../derivations/tables.ts";
import { handedOut } from "../downloads/tables.ts";
import { extensions, moments } from "../schedule/tables.ts";
import { agreementVersions, invitations, participants, teams } from "../teams/tables.ts";
import { tasks } from "./tables.ts";
import type { Task } from "./task.ts";
import { blankSource } from "./task-file.ts";

/** Each before those that it refers to. What hangs on a board or a team goes with it. */
const OF_A_TASK = [
  extensions,
  moments,
  invitations,
  participants,
  boards,
  teams,
  agreementVersions,
  announcements,
  handedOut,
  derivations,
];

export const isErased = sql`${tasks.slug} = ${tasks.id}::text`;

/**
 * Leaves an empty draft that nobody organizes, under its id in place of its slug. The audit log still refers to that
 * row, and the clean-up finds the files through it. The caller holds the task's exclusive lock.
 */
export async function eraseTask({ tx }: Work, { id, slug }: Task): Promise<void> {
  await tx.delete(credentials).where(eq(credentials.onlyTaskId, id));
  for (const table of OF_A_TASK) await tx.delete(table).where(eq(table.taskId, id));
  const source = blankSource(slug);
  const blank = { slug: id, draft: true, source, description: null, agreement: null, pausedAt: null };
  await tx
    .update(tasks)
    .set({ ...blank, revision: sql`gen_random_uuid()` })
    .where(eq(tasks.id, id));
}
