import { boolean, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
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
  },
  (table) => [index().on(table.accountId)],
);
