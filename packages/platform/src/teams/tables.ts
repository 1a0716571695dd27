import { sql } from "drizzle-orm";
import { index, json, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { accounts } from "../accounts/tables.ts";
import { id, instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";

export const teamStatuses = ["waiting", "admitted", "removed", "disqualified"] as const;
export const sectors = ["academic", "industry"] as const;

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
    sector: text({ enum: sectors }),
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

/** Single-use. Only the secret's hash is kept. */
export const invitations = pgTable(
  "invitations",
  {
    id: id(),
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    /** Null for a co-organizer. */
    teamId: uuid().references(() => teams.id, { onDelete: "cascade" }),
    secretHash: text().notNull().unique(),
    /** Where it was mailed. Whoever holds the link may use it. */
    email: text(),
    invitedBy: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.taskId)],
);

/** The text of each version of the data agreement that some team accepted. */
export const agreementVersions = pgTable(
  "agreement_versions",
  {
    taskId: uuid()
      .notNull()
      .references(() => tasks.id),
    version: text().notNull(),
    text: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.taskId, table.version] })],
);

/** Who accepted each version for a team. The person is copied in, so that the record outlives their account. */
export const acceptances = pgTable(
  "acceptances",
  {
    teamId: uuid()
      .notNull()
      .references(() => teams.id, { onDelete: "cascade" }),
    version: text().notNull(),
    name: text().notNull(),
    email: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.teamId, table.version] })],
);
