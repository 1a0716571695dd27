import { sql } from "drizzle-orm";
import { boolean, check, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { id, instant } from "../columns.ts";

/** Mail that is still to be sent. A row is written in the transaction that caused it. */
export const mails = pgTable(
  "mails",
  {
    id: id(),
    to: text().notNull(),
    subject: text().notNull(),
    text: text().notNull(),
    tries: integer().notNull().default(0),
    /** Why the last try failed. */
    fault: text(),
    nextTryAt: instant().notNull(),
  },
  (table) => [index().on(table.nextTryAt)],
);

/** What holds for the whole site. It has one row, or none while nothing has been set. */
export const site = pgTable(
  "site",
  {
    id: boolean().primaryKey().default(true),
    /** While set, all mail is held. */
    pausedAt: instant(),
  },
  () => [check("site_one_row", sql`id`)],
);
