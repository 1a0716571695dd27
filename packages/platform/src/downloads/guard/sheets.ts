import { type Limits, type SourceFile, UnusableInput } from "@goldrun/scoring";
import { Parser } from "htmlparser2";

/**
 * The sheets of an Excel or OpenDocument workbook as tab-separated text, given the entries of its zip. Empty cells
 * are left out. Nothing for another zip. Throws `UnusableInput` where the text would be past the limit.
 */
export function sheetsOf(name: string, entries: SourceFile[], limits: Limits): SourceFile[] | undefined {
  const named = (path: RegExp): SourceFile[] => entries.filter((entry) => path.test(entry.name));
  const isOpenDocument = named(/^mimetype$/).some(({ bytes }) => Buffer.from(bytes).includes(".spreadsheet"));
  const sheets = named(isOpenDocument ? /^content\.xml$/ : /^xl\/worksheets\/[^/]+\.xml$/);
  if (sheets.length === 0) return undefined;
  const shared = named(/^xl\/sharedStrings\.xml$/).flatMap((strings) => rowsOf(strings, []).flat());
  const tables = sheets.map((sheet) => rowsOf(sheet, shared).map((cells) => cells.filter(Boolean)));
  // Each use of a shared string costs the file a few bytes, however long the string.
  const size = tables.flat(2).reduce((sum, cell) => sum + cell.length + 1, 0);
  if (size > limits.unpackedBytes) throw new UnusableInput("zip", []);
  return tables.map((rows) => ({ name, bytes: Buffer.from(rows.map((cells) => cells.join("\t")).join("\n")) }));
}

const ROWS = ["row", "sst", "table-row"];
const CELLS = ["c", "si", "table-cell"];
const VALUES = ["v", "t", "p"];

function rowsOf({ bytes }: SourceFile, shared: string[]): string[][] {
  const rows: string[][] = [];
  const local = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
  let [cell, isShared, inValue] = ["", false, false];
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (ROWS.includes(local(tag))) rows.push([]);
        if (CELLS.includes(local(tag))) [cell, isShared] = ["", attributes.t === "s"];
        if (VALUES.includes(local(tag))) inValue = true;
      },
      ontext(text) {
        if (inValue) cell += text.replace(/\s+/g, " ");
      },
      onclosetag(tag) {
        if (VALUES.includes(local(tag))) inValue = false;
        if (CELLS.includes(local(tag))) rows.at(-1)?.push(isShared ? (shared[Number(cell)] ?? "") : cell);
      },
    },
    { xmlMode: true },
  );
  parser.end(new TextDecoder().decode(bytes));
  return rows;
}
