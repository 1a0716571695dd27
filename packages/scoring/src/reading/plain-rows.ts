import { allColumns, positionsOf, type TableVisitor } from "./columns.ts";
import type { Layout } from "./layout.ts";
import type { Lines } from "./lines.ts";

/** Wider tables are rare, and would make a pattern too large to compile. */
const WIDEST = 100;

/** The fast path for what nearly every line is: a whole row with no quotes, and with digits for offsets. */
export interface PlainRows {
  pattern: RegExp;
  /** Passes on `first` and the plain rows after it. It returns the cells of the last, whose text may go on. */
  readAllButLast(lines: Lines, first: RegExpExecArray): string[];
}

export function plainRowsOf(
  { delimiter, width, positions }: Layout,
  key: number,
  visitor: TableVisitor,
): PlainRows | undefined {
  if (width > WIDEST) return undefined;
  const columns = Array.from({ length: width }, (_, position) =>
    allColumns.find((column) => positions[column] === position && (column !== "text" || !visitor.ignoresText)),
  );
  const text = `[^${delimiter}"\\r\\n]*`;
  const cells = columns.map((column, position) => {
    if (column === "start" || column === "end") return "(\\d+)";
    if (position === key) return `([^\\s,;"]${text})`;
    return column ? `(${text})` : text;
  });
  const pattern = new RegExp(`${cells.join(delimiter)}\\r?\\n`, "y");
  const inMatch = positionsOf([undefined, ...columns.filter((column) => column !== undefined)]);

  return {
    pattern,
    readAllButLast(lines, first) {
      for (let match = first; ; ) {
        const { number, start } = lines;
        const next = lines.nextMatching(pattern);
        if (!next) return match[0].replace(/\r?\n$/, "").split(delimiter);
        visitor.row(match, inMatch, number, start);
        match = next;
      }
    },
  };
}
