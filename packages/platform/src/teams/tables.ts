import { sql } from "drizzle-orm";
import { index, json, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { accounts } from "../accounts/tables.ts";
import { id, instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";

export const teamStatuses = ["waiting", "admitted", "removed", "disqualified"] as const;

export const teams = pgTable(
  "teams",
  {
    id: id(),
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    name: text().notNull(),
    affiliation: text().notNull(),
    country: text().notNull(),
    sector: text({ enum: ["academic", "industry"] }),
    paper: text(),
    /** By the question's text. */
    answers: json().$type<Record<string, string>>().notNull(),
    status: text({ enum: teamStatuses }).notNull(),
    /** Why it was removed or disqualified. */
    reason: text(),
    /** The hash of the agreement that it accepted last. */
    agreed: text(),
    createdAt: instant().notNull(),
  },
  (table) => [uniqueIndex("teams_name").on(table.taskId, sql`lower(${table.name})`)],
);
export type Team = typeof teams.$inferSelect;

/** One row a person and task: so nobody is on two teams, or on a team in a task that they organize. */
export const participants = pgTable(
  "participants",
  {
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    accountId: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    /** Null for an organizer. */
    teamId: uuid().references(() => teams.id),
    joinedAt: instant().notNull(),
    /** The row stays after an organizer leaves, or a member of a team with runs, so that they cannot join another. */
    leftAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.taskId, table.accountId] }),
    index().on(table.accountId),
    index().on(table.teamId),
  ],
);
