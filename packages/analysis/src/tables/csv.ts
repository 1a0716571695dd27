import { type AnyTable, fullHeader, richCell, type Value } from "./table.ts";

/** A spreadsheet runs a cell that starts like a formula, even a quoted one; an apostrophe keeps it text. */
function field(value: Exclude<Value, unknown[]>): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(value) ? `'${value}` : value;
  // Semicolons too, which are the separator in many locales.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * One header row and unrounded numbers. A column of ranges becomes two, and stars become a last column. It starts
 * with a byte-order mark, without which Excel misreads accents.
 */
export function toCsv(table: AnyTable): string {
  const rows = table.rows.map((row) => table.columns.map((_, index) => richCell(row.cells[index])));
  const isRange = table.columns.map((_, index) => rows.some((cells) => Array.isArray(cells[index]?.value)));
  const hasStars = rows.some((cells) => cells.some((cell) => cell.star));
  const header = table.columns.flatMap((column, index) =>
    isRange[index] ? [`${fullHeader(column)} from`, `${fullHeader(column)} to`] : [fullHeader(column)],
  );
  const body = rows.map((cells) => [
    ...cells.flatMap(({ value }, index) => (Array.isArray(value) ? value : isRange[index] ? [value, value] : [value])),
    ...(hasStars ? [cells.some((cell) => cell.star) ? "yes" : "no"] : []),
  ]);
  const lines = [hasStars ? [...header, "Starred"] : header, ...body].map((cells) => cells.map(field).join(","));
  return `\ufeff${lines.join("\r\n")}\r\n`;
}
