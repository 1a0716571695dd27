import { and, desc, eq, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask, line, paging } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { pageOf } from "../paging.ts";
import { isErased } from "../tasks/erase-task.ts";
import { tasks } from "../tasks/tables.ts";
import { auditEntries } from "./tables.ts";

const filter = z.object({
  ...paging,
  action: line().optional().describe("Only this action, such as `applyTask`."),
});

const auditPage = z.object({
  entries: z.array(
    z.object({
      id: z.string(),
      at: z.date(),
      actor: z.string().describe("A person's name, or `goldrun` where the schedule or a worker acted."),
      action: z.string().describe("The operation's id."),
      details: z.record(z.string(), z.unknown()),
    }),
  ),
  nextCursor: z.string().nullable(),
});

async function readAudit(
  { tx }: Work,
  whose: SQL | undefined,
  { limit, cursor, action }: z.output<typeof filter>,
): Promise<z.input<typeof auditPage>> {
  const last = sql`(select last.position from ${auditEntries} last where last.id = ${cursor})`;
  const found = await tx
    .select()
    .from(auditEntries)
    .where(
      and(
        whose,
        action ? eq(auditEntries.action, action) : undefined,
        cursor ? lt(auditEntries.position, last) : undefined,
      ),
    )
    .orderBy(desc(auditEntries.position))
    .limit(limit + 1);
  const [entries, nextCursor] = pageOf(found, limit);
  return { entries, nextCursor };
}

export const listAudit = useCase({
  name: "listAudit",
  summary: "Read a task's audit log, newest first",
  route: "GET /tasks/:task/audit",
  input: inTask.extend(filter.shape),
  output: auditPage,
  access: access.organizerAside,
  run: (call, input, { task }) => readAudit(call, eq(auditEntries.taskId, task.id), input),
});

export const listSiteAudit = useCase({
  name: "listSiteAudit",
  summary: "Read the audit log of actions that belong to no task or to a deleted one, newest first",
  route: "GET /audit",
  input: filter,
  output: auditPage,
  access: access.administrator,
  run(call, input) {
    const deleted = call.tx.select({ id: tasks.id }).from(tasks).where(isErased);
    // With `in`, Postgres would read every task's entries.
    const ofDeleted = sql`${auditEntries.taskId} = any(array(${deleted}))`;
    return readAudit(call, or(isNull(auditEntries.taskId), ofDeleted), input);
  },
});
