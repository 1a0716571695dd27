import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { id, instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";

export const announcements = pgTable(
  "announcements",
  {
    id: id(),
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    title: text().notNull(),
    /** Markdown. */
    text: text().notNull(),
    postedAt: instant().notNull(),
  },
  (table) => [index().on(table.taskId, table.postedAt)],
);
