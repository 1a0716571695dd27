import { pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";
import { teams } from "../teams/tables.ts";
import { momentNames } from "./moment.ts";

/** Moments that an action set, and scheduled publications and releases once they have really happened. */
export const moments = pgTable(
  "moments",
  {
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    phase: text().notNull(),
    name: text({ enum: momentNames }).notNull(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.taskId, table.phase, table.name] })],
);

export const extensions = pgTable(
  "extensions",
  {
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    phase: text().notNull(),
    teamId: uuid()
      .notNull()
      .references(() => teams.id),
    closes: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.taskId, table.phase, table.teamId] })],
);
