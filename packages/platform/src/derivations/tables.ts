import { sql } from "drizzle-orm";
import { boolean, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";
import type { Progress } from "./derivation.ts";

export const derivationStatuses = ["pending", "done", "failed", "over-cap"] as const;

export const derivations = pgTable(
  "derivations",
  {
    /** Of the task, the function, its version and its input. */
    hash: text().primaryKey(),
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    name: text().notNull(),
    version: text().notNull(),
    input: json().notNull(),
    lane: text({ enum: ["fast", "slow"] }).notNull(),
    /** Nobody is waiting for it, so the rest of its lane goes first. */
    yields: boolean().notNull().default(false),
    /** At most one derivation of a topic is pending. */
    topic: text(),
    /** It hit a worker's cap once, so its next try has a new process to itself. */
    alone: boolean().notNull().default(false),
    status: text({ enum: derivationStatuses }).notNull(),
    progress: json().$type<Progress>(),
    output: json(),
    /** For organizers only: it may quote gold. */
    error: text(),
    wantedAt: instant().notNull(),
    finishedAt: instant(),
  },
  (table) => [
    index("derivations_unfinished").on(table.status, table.lane, table.wantedAt).where(sql`status <> 'done'`),
    index().on(table.taskId),
    index("derivations_topic").on(table.topic, table.status).where(sql`topic is not null`),
  ],
);
export type DerivationRow = typeof derivations.$inferSelect;
