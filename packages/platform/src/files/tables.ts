import { bigint, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "../columns.ts";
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
