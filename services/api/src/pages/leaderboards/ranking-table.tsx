import type { Table } from "@goldrun/analysis/tables";
import type { VNode } from "preact";
import { fitted, TableView } from "../components/index.ts";

const MANY_COLUMNS = 10;

export function RankingTable({ table }: { table: Table }): VNode {
  const rows = table.rows.map((row) => ({ ...row, cells: row.cells.map(fitted) }));
  return (
    <div class={table.columns.length > MANY_COLUMNS ? "ranking dense" : "ranking"}>
      <TableView table={{ ...table, rows }} hideCaption />
    </div>
  );
}
