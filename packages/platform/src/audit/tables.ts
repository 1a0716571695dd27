import { bigint, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { id, instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";

/** Rows are only ever added. The actor is copied in, so that an entry outlives its account. */
export const auditEntries = pgTable(
  "audit_entries",
  {
    id: id(),
    position: bigint({ mode: "number" }).notNull().generatedByDefaultAsIdentity(),
    taskId: uuid().references(() => tasks.id),
    /** Null where the schedule or a worker acted. */
    accountId: uuid(),
    actor: text().notNull(),
    action: text().notNull(),
    details: json().$type<Record<string, unknown>>().notNull(),
    at: instant().notNull(),
  },
  (table) => [index().on(table.taskId, table.position)],
);
