import type { Measure } from "@goldrun/analysis";
import type { Cell, Row, Table } from "@goldrun/analysis/tables";
import { richCell } from "@goldrun/analysis/tables";
import type { Query } from "../addresses.ts";

export interface SortableTable extends Table {
  /** One for each column. */
  measures: Pick<Measure<never>, "key" | "best">[];
}

const alphabet = new Intl.Collator("en", { numeric: true });

function sortValue(cell: Cell | undefined): string | number | null {
  const { value } = richCell(cell);
  return Array.isArray(value) ? value[0] : value;
}

/** Sorts as the query says, and links each header to its order. With no `sort` the rows stay in the order given. */
export function sorted(
  { measures, ...table }: SortableTable,
  query: Query,
  addressWith: (change: Query) => string,
): Table {
  const at = measures.findIndex(({ key }) => key === query.sort);
  // A first click puts the best or the first at the top.
  const firstOrders = measures.map(({ best }) => (best === "highest" ? "descending" : "ascending"));
  const order = query.order === "ascending" || query.order === "descending" ? query.order : firstOrders[at];
  const compare = ({ cells: left }: Row, { cells: right }: Row): number => {
    const [a, b] = [sortValue(left[at]), sortValue(right[at])];
    // What has no value goes last in either order.
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const difference = typeof a === "number" && typeof b === "number" ? a - b : alphabet.compare(`${a}`, `${b}`);
    return order === "ascending" ? difference : -difference;
  };
  return {
    ...table,
    rows: at < 0 ? table.rows : table.rows.toSorted(compare),
    columns: table.columns.map((column, index) => {
      const [key, first] = [measures[index]?.key, firstOrders[index]];
      const turned = index === at && order === first ? (first === "ascending" ? "descending" : "ascending") : undefined;
      return { ...column, sorted: index === at ? order : undefined, href: addressWith({ sort: key, order: turned }) };
    }),
  };
}
