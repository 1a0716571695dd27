import { pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";
import { teams } from "../teams/tables.ts";

/** The first time that a team fetched each thing. */
export const downloads = pgTable(
  "downloads",
  {
    teamId: uuid()
      .notNull()
      .references(() => teams.id, { onDelete: "cascade" }),
    what: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.teamId, table.what] })],
);

/** Each file that has reached a team as it was given. The guards count it even after the task has dropped it. */
export const handedOut = pgTable(
  "handed_out",
  {
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    sha256: text().notNull(),
    name: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.taskId, table.sha256] })],
);
