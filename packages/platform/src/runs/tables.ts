import type { Problem, Result } from "@goldrun/scoring";
import { sql } from "drizzle-orm";
import { bigint, boolean, index, json, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { boards } from "../boards/tables.ts";
import { id, instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";
import { teams } from "../teams/tables.ts";

export const runStatuses = ["queued", "accepted", "rejected", "failed", "withdrawn"] as const;
export const timings = ["on-time", "late", "after-gold"] as const;

export const runs = pgTable(
  "runs",
  {
    id: id(),
    /** The order received. Only its order within one board means anything. */
    position: bigint({ mode: "number" }).notNull().generatedByDefaultAsIdentity(),
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    boardId: uuid()
      .notNull()
      .references(() => boards.id, { onDelete: "cascade" }),
    /** Null for a baseline. */
    teamId: uuid().references(() => teams.id),
    name: text().notNull(),
    fileName: text().notNull(),
    sha256: text().notNull(),
    size: bigint({ mode: "number" }).notNull(),
    status: text({ enum: runStatuses }).notNull(),
    timing: text({ enum: timings }).notNull(),
    /** Which of the phase's two kinds of slot it uses. */
    allowance: text({ enum: ["runs", "lateRuns"] }).notNull(),
    replacesId: uuid(),
    /** The derivation that gives it its status. Null where the organizer scores. */
    verdict: text(),
    problems: json().$type<Problem[]>().notNull().default([]),
    /** By the question's text. */
    answers: json().$type<Record<string, string>>().notNull().default({}),
    /** The team's pick, where the phase has `counts: chosen`. */
    chosen: boolean().notNull().default(false),
    /** Left out of statistics and voting by an organizer. */
    leftOut: boolean().notNull().default(false),
    receivedAt: instant().notNull(),
    settledAt: instant(),
  },
  (table) => [
    index().on(table.boardId, table.position),
    index().on(table.teamId, table.boardId),
    index("runs_unsettled").on(table.verdict).where(sql`status in ('queued', 'failed')`),
  ],
);
export type Run = typeof runs.$inferSelect;

/** A result, with the direction of its primary metric: an organizer's own script may name any. */
export type RankedResult = Result & { lowerIsBetter: boolean };

/** A run's report against one reference. The current one is against its board's. */
export const evaluations = pgTable(
  "evaluations",
  {
    runId: uuid()
      .notNull()
      .references(() => runs.id, { onDelete: "cascade" }),
    reference: text().notNull(),
    /** Null where the organizer scores. */
    derivation: text(),
    done: boolean().notNull().default(false),
    result: json().$type<RankedResult>(),
  },
  (table) => [
    primaryKey({ columns: [table.runId, table.reference] }),
    index("evaluations_waiting").on(table.derivation).where(sql`not done`),
  ],
);
