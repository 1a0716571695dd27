import { pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "../columns.ts";
import { teams } from "../teams/tables.ts";

/** The first time that a team fetched each thing. */
export const downloads = pgTable(
  "downloads",
  {
    teamId: uuid()
      .notNull()
      .references(() => teams.id, { onDelete: "cascade" }),
    what: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.teamId, table.what] })],
);
