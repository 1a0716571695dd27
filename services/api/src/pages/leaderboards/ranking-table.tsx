import type { Cell, Table } from "@goldrun/analysis/tables";
import type { ComponentChildren, VNode } from "preact";
import { TableView } from "../components/index.ts";

const LONG_NAME = 12;
const MANY_COLUMNS = 10;

/** A long name gets two lines at most, so that it neither pushes the scores out of sight nor makes its row a tower. */
export function fitted(cell: Cell): Cell<ComponentChildren> {
  const rich = typeof cell === "string" ? { value: cell } : cell;
  if (!rich || typeof rich !== "object" || !("value" in rich)) return cell;
  const { value } = rich;
  if (typeof value !== "string" || value.length <= LONG_NAME) return cell;
  return {
    ...rich,
    element: (
      <span class="long-name" title={value}>
        {value}
      </span>
    ),
  };
}

export function RankingTable({ table }: { table: Table }): VNode {
  const rows = table.rows.map((row) => ({ ...row, cells: row.cells.map(fitted) }));
  return (
    <div class={table.columns.length > MANY_COLUMNS ? "ranking dense" : "ranking"}>
      <TableView table={{ ...table, rows }} hideCaption />
    </div>
  );
}
