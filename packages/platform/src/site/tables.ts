import { sql } from "drizzle-orm";
import { boolean, check, pgTable } from "drizzle-orm/pg-core";
import { instant } from "../columns.ts";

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
