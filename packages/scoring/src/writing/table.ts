import type { FileOptions } from "../options/options.ts";
import { columnsOf, runColumns } from "../reading/columns.ts";
import type { Annotation } from "../values.ts";

/** An ordinary run as TSV. Each of `extraColumns` names a further property of the rows, such as `votes`. */
export function writeTable<Row extends Annotation>(
  annotations: readonly Row[],
  options: FileOptions,
  extraColumns: readonly (keyof Row & string)[] = [],
): Uint8Array {
  const properties = [...runColumns(options), ...extraColumns] as (keyof Row)[];
  const lines = annotations.map((row) => properties.map((property) => cellOf(row[property])).join("\t"));
  return new TextEncoder().encode(`${[[...columnsOf(options), ...extraColumns].join("\t"), ...lines].join("\n")}\n`);
}

function cellOf(value: unknown): string {
  const cell = String(value ?? "");
  return /["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
