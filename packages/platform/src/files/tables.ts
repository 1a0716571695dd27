import { bigint, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { id, instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";

/** Who stored each blob, in which task. A row is written before its blob is kept, so it also holds off the clean-up. */
export const files = pgTable(
  "files",
  {
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    /** A team's id, "organizers" or "worker". */
    owner: text().notNull(),
    sha256: text().notNull(),
    size: bigint({ mode: "number" }).notNull(),
    storedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.taskId, table.owner, table.sha256] }), index().on(table.sha256)],
);

/** While one of these is in force the clean-up removes nothing, because a backup or an import is on its way. */
export const holds = pgTable("holds", { id: id(), until: instant().notNull() });
