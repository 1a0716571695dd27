import { json, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { id } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";
import type { BoardReference } from "./reference.ts";

export const boards = pgTable(
  "boards",
  {
    id: id(),
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    subtask: text().notNull(),
    phase: text().notNull(),
    reference: json().$type<BoardReference>().notNull(),
    /** A new reference that every run is scored against before an organizer applies it. */
    staged: json().$type<BoardReference>(),
    /** The keys of the task's other boards whose gold, current or staged, names a document of this one's. */
    sharesGoldWith: json().$type<string[]>().notNull(),
    /** When each correction was applied, as ISO times. */
    corrections: json().$type<string[]>().notNull(),
    /** Changes whenever the leaderboard may have. */
    revision: uuid().notNull().defaultRandom(),
  },
  (table) => [unique().on(table.taskId, table.phase, table.subtask)],
);
