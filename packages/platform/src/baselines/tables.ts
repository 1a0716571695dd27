import type { BaselineName } from "@goldrun/baselines";
import { index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { boards } from "../boards/tables.ts";
import { runs } from "../runs/tables.ts";

/** A built-in baseline on one board. Once built, it is a run like any other. */
export const builtBaselines = pgTable(
  "built_baselines",
  {
    boardId: uuid()
      .notNull()
      .references(() => boards.id, { onDelete: "cascade" }),
    name: text().$type<BaselineName>().notNull(),
    derivation: text().notNull(),
    runId: uuid().references(() => runs.id, { onDelete: "set null" }),
  },
  (table) => [primaryKey({ columns: [table.boardId, table.name] }), index().on(table.derivation)],
);
