import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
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
