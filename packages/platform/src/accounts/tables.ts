import { boolean, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { id, instant } from "../columns.ts";
import { tasks } from "../tasks/tables.ts";

export const accounts = pgTable("accounts", {
  id: id(),
  /** In lower case. */
  email: text().notNull().unique(),
  name: text().notNull(),
  passwordHash: text(),
  administrator: boolean().notNull().default(false),
  mayCreateTasks: boolean().notNull().default(false),
  createdAt: instant().notNull(),
});
export type Account = typeof accounts.$inferSelect;

/** API tokens and browsers' sign-ins. Only the secret's hash is kept. */
export const credentials = pgTable(
  "credentials",
  {
    id: id(),
    accountId: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    kind: text({ enum: ["token", "sign-in"] }).notNull(),
    name: text().notNull(),
    secretHash: text().notNull().unique(),
    onlyTaskId: uuid().references(() => tasks.id, { onDelete: "cascade" }),
    onlySubmitting: boolean().notNull().default(false),
    createdAt: instant().notNull(),
    expiresAt: instant(),
    /** To the hour, so that reading costs no write. */
    usedAt: instant(),
  },
  (table) => [index().on(table.accountId)],
);

export interface SignUp {
  email: string;
  name: string;
  passwordHash: string;
}

export const linkPurposes = ["confirm", "reset", "set-up"] as const;

/** Single-use links. Only the secret's hash is kept. */
export const links = pgTable(
  "links",
  {
    id: id(),
    purpose: text({ enum: linkPurposes }).notNull(),
    secretHash: text().notNull().unique(),
    /** Whose password it resets. */
    accountId: uuid().references(() => accounts.id, { onDelete: "cascade" }),
    /** A sign-up is no account until it is confirmed, so that nobody can hold on to another's address. */
    signUp: json().$type<SignUp>(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.accountId)],
);
export type Link = typeof links.$inferSelect;
