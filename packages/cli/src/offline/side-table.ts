import { readPlainTable, readTextFiles } from "@goldrun/scoring";
import { readSource } from "../sources.ts";
import { WrongCall } from "../wrong-call.ts";

export interface SideRow {
  /** `file:line`, for messages. */
  place: string;
  /** Undefined where the cell is empty or the table has no such column. */
  get(column: string): string | undefined;
  /** The filled cells, by their headers as written. */
  cells: Record<string, string>;
}

const plain = (header: string): string =>
  header
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "");

/** A small table with named columns, such as of teams. Its header is the first row that has all of `required`. */
export function readSideTable(path: string, required: string[]): SideRow[] {
  const [file, another] = readTextFiles("table", readSource(path));
  if (!file || another)
    throw new WrongCall(`${path} is not one table. Give a .tsv or .csv file; save a workbook as "CSV UTF-8".`);
  const rows = readPlainTable("table", file);
  const at = rows.findIndex(({ cells }) => required.every((column) => cells.map(plain).includes(plain(column))));
  const header = rows[at]?.cells.map((cell) => cell.trim());
  if (!header) {
    const found = JSON.stringify(rows[0]?.cells.join(", ").slice(0, 200) ?? "");
    throw new WrongCall(
      `${path}: expected a header with the columns ${required.join(" and ")}. The first row is ${found}.`,
    );
  }
  const keys = header.map(plain);
  const body = rows.slice(at + 1).filter(({ cells }) => cells.map(plain).join() !== keys.join());
  if (body.length === 0) throw new WrongCall(`${path} has a header and no rows.`);
  return body.map(({ cells, line }) => {
    const place = `${path}:${line}`;
    if (cells.slice(header.length).some((cell) => cell.trim())) {
      throw new WrongCall(
        `${place}: this row has ${cells.length} cells, and the header ${header.length}. Quote any cell that holds the separator.`,
      );
    }
    return {
      place,
      get: (column) => cells[keys.indexOf(plain(column))]?.trim() || undefined,
      cells: Object.fromEntries(
        header.map((name, index) => [name, cells[index]?.trim() ?? ""]).filter(([, cell]) => cell),
      ),
    };
  });
}

/** A misspelt column would otherwise be passed over in silence, and could change a rank. */
export function warnOfUnused(rows: SideRow[], isUsed: (header: string) => boolean, known: string[]): void {
  const headers = new Set(rows.flatMap((row) => Object.keys(row.cells)));
  const unused = [...headers].filter(
    (header) => header && !isUsed(header) && !known.map(plain).includes(plain(header)),
  );
  if (unused.length === 0) return;
  const names = unused.map((header) => JSON.stringify(header)).join(", ");
  console.error(
    `${rows[0]?.place}: warning: these columns are not used: ${names}. The known ones are ${known.join(", ")}.`,
  );
}

export function filled(row: SideRow, column: string): string {
  const cell = row.get(column);
  if (cell === undefined) throw new WrongCall(`${row.place}: the cell for ${column} is empty.`);
  return cell;
}
