import { boolean, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { id, instant } from "../columns.ts";
import type { TaskSource } from "./task-file.ts";

export const tasks = pgTable("tasks", {
  id: id(),
  slug: text().notNull().unique(),
  /** Only its organizers see a task before its first push. */
  draft: boolean().notNull(),
  source: json().$type<TaskSource>().notNull(),
  /** The Markdown of the files that the document names. */
  description: text(),
  agreement: text(),
  /** Random, so that a cached task can never be mistaken for one from a rolled-back change or a restored site. */
  revision: uuid().notNull().defaultRandom(),
  /** While set, nothing scheduled after this time is released. */
  pausedAt: instant(),
  createdAt: instant().notNull(),
});
