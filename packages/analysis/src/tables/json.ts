import { type AnyTable, fullHeader, richCell } from "./table.ts";

/** Unrounded values, with no links, stars or emphasis. */
export function toJson({ caption, columns, rows, notes }: AnyTable): string {
  const plain = {
    caption,
    columns: columns.map(fullHeader),
    rows: rows.map(({ cells, mark }) => ({ mark, cells: cells.map((cell) => richCell(cell).value) })),
    notes,
  };
  return `${JSON.stringify(plain, null, 2)}\n`;
}
