import { CodePointText } from "../code-points.ts";
import { numberIn, readRecord, splitLine } from "./cells.ts";
import type { Positions, Shape, TableVisitor } from "./columns.ts";
import { readJsonLines } from "./json-lines.ts";
import { findLayout, isBlank, type Layout, startsRow } from "./layout.ts";
import type { Lines } from "./lines.ts";
import { plainRowsOf } from "./plain-rows.ts";

export function readTable(lines: Lines, shape: Shape, visitor: TableVisitor): void {
  if (/^\s*\{/.test(lines.text)) {
    readJsonLines(lines, shape, visitor);
    return;
  }
  const layout = findLayout(lines, shape);
  if (!layout) return;
  while (lines.number < layout.headerLine) lines.next();
  readDelimited(lines, layout, shape, visitor);
}

/** A row that is held back until the next line shows whether its text goes on. */
interface HeldRow {
  cells: string[];
  line: number;
  lastLine: number;
  /** The `shortfall`, once it has been needed. Working it out for each further line would take quadratic time. */
  room?: number;
  position: number;
}

function readDelimited(lines: Lines, layout: Layout, shape: Shape, visitor: TableVisitor): void {
  const { positions, delimiter, width } = layout;
  const key = positions[shape.required[0] ?? "document"];
  const enough = Math.max(...shape.required.map((column) => positions[column])) + 1;
  const plainRows = plainRowsOf(layout, key, visitor);
  let held: HeldRow | undefined;
  const hold = (next: HeldRow | undefined): void => {
    if (held?.cells.slice(width).some((cell) => cell.trim() !== "")) visitor.overflow?.(held.line);
    if (held) visitor.row(withWholeText(held.cells, layout), positions, held.line, held.position);
    held = next;
  };

  for (;;) {
    const first = plainRows && lines.nextMatching(plainRows.pattern);
    if (first) {
      hold(undefined);
      const cells = plainRows.readAllButLast(lines, first);
      hold({ cells, line: lines.number, lastLine: lines.number, position: lines.start });
    }
    if (!lines.next()) break;
    const { line, number, start } = lines;
    const cells = (line.includes('"') && acrossLines(lines, layout)) || splitLine(line, delimiter, width);
    const row = { cells, line: number, lastLine: lines.number, position: start };
    if (startsRow(cells, positions)) {
      hold(row);
    } else if (line.trim() === "" || (cells.length > 1 && isBlank(line))) {
      // A blank row counts only as a line break inside a text.
    } else if (held && continueText(held, line, row, enough, layout)) {
      held.lastLine = lines.number;
    } else if (cells.length < enough || cells[key]?.trim() === "") {
      visitor.skip(number, start);
    } else {
      hold(row);
    }
  }
  hold(undefined);
}

/** The cells of a row whose quoted cell holds a line break. It moves `lines` on to the row's last line. */
function acrossLines(lines: Lines, { delimiter, width, positions }: Layout): string[] | undefined {
  const { cells, end } = readRecord(lines.text, lines.start, delimiter, width);
  if (end < lines.rest || cells.length !== width) return undefined;
  for (const ahead = lines.ahead(); positions.start >= 0 && ahead.rest < end && ahead.next(); ) {
    if (startsRow(splitLine(ahead.line, delimiter, width), positions)) return undefined;
  }
  while (lines.rest < end && lines.next());
  return cells;
}

/** How many more characters the row's offsets call for than its text has. */
function shortfall(cells: string[], { start, end, text }: Positions): number {
  const spanned = numberIn(cells[end] ?? "") - numberIn(cells[start] ?? "");
  return spanned - lengthOf(cells[text] ?? "");
}

function lengthOf(text: string): number {
  return new CodePointText(text).length;
}

/** Adds the line to the held row, if that ended inside its text and has room for it. */
function continueText(held: HeldRow, line: string, next: HeldRow, enough: number, layout: Layout): boolean {
  const { positions, width } = layout;
  if (held.room === undefined) {
    held.cells = withWholeText(held.cells, layout);
    held.room = shortfall(held.cells, positions);
  }
  if (held.cells.length !== positions.text + 1 || !(held.room > 0)) return false;
  // After the last column, a delimiter can only be text.
  const cells = held.cells.length === width && lengthOf(line) < held.room ? [line] : next.cells;
  if (cells.length >= enough && held.cells.length + cells.length - 1 > width) return false;
  const more = "\n".repeat(next.line - held.lastLine) + cells[0];
  held.cells[positions.text] += more;
  held.cells = held.cells.concat(cells.slice(1));
  held.room -= lengthOf(more);
  return true;
}

/** A delimiter in an unquoted text would push the code into the wrong cell. The offsets say how long the text is. */
function withWholeText(cells: string[], { positions, width, delimiter }: Layout): string[] {
  const isTextInRow = positions.text > Math.max(positions.start, positions.end) && positions.text < width;
  if (cells.length <= width || !isTextInRow) return cells;
  let room = shortfall(cells, positions);
  let pieces = 1;
  for (; pieces <= cells.length - width; pieces++) {
    room -= 1 + lengthOf(cells[positions.text + pieces] as string);
    if (!(room >= 0)) break;
  }
  return cells.toSpliced(positions.text, pieces, cells.slice(positions.text, positions.text + pieces).join(delimiter));
}
