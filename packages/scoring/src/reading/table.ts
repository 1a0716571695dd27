import { numberIn, readRecord, splitLine } from "./cells.ts";
import type { Positions, Shape, TableVisitor } from "./columns.ts";
import { readJsonLines } from "./json-lines.ts";
import { findLayout, isBlank, type Layout, startsRow } from "./layout.ts";
import type { Lines } from "./lines.ts";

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

function readDelimited(lines: Lines, layout: Layout, shape: Shape, visitor: TableVisitor): void {
  const { positions, delimiter, width } = layout;
  const key = positions[shape.required[0] ?? "document"];
  const enough = Math.max(...shape.required.map((column) => positions[column])) + 1;
  // A row is held back until the next line shows whether its text goes on.
  let held: string[] | undefined;
  let heldLine = 0;
  let heldLastLine = 0;
  let heldPosition = 0;

  while (lines.next()) {
    const { line, number, start } = lines;
    const cells = (line.includes('"') && acrossLines(lines, layout)) || splitLine(line, delimiter, width);
    if (!startsRow(cells, positions)) {
      if (line.trim() === "" || (cells.length > 1 && isBlank(line))) continue;
      if (held && goesOn(held, cells.length >= enough ? cells.length : 1, layout)) {
        held[positions.text] += "\n".repeat(number - heldLastLine) + cells[0];
        held = held.concat(cells.slice(1));
        heldLastLine = lines.number;
        continue;
      }
      if (cells.length < enough || cells[key]?.trim() === "") {
        visitor.skip(number, start);
        continue;
      }
    }
    if (held) visitor.row(withWholeText(held, layout), positions, heldLine, heldPosition);
    held = cells;
    heldLine = number;
    heldLastLine = lines.number;
    heldPosition = start;
  }
  if (held) visitor.row(withWholeText(held, layout), positions, heldLine, heldPosition);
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
  const written = cells[text] ?? "";
  return spanned - written.length + (written.match(/[\ud800-\udbff]/g)?.length ?? 0);
}

/** The line ended inside the row's text, and the row has room for the cells of the next. */
function goesOn(held: string[], moreCells: number, { positions, width }: Layout): boolean {
  return held.length === positions.text + 1 && held.length + moreCells - 1 <= width && shortfall(held, positions) > 0;
}

/** A delimiter in an unquoted text would push the code into the wrong cell. The offsets say how long the text is. */
function withWholeText(cells: string[], { positions, width, delimiter }: Layout): string[] {
  if (cells.length <= width || positions.text < Math.max(positions.start, positions.end, 0)) return cells;
  let room = shortfall(cells, positions);
  let pieces = 1;
  for (; pieces <= cells.length - width; pieces++) {
    room -= 1 + [...(cells[positions.text + pieces] as string)].length;
    if (!(room >= 0)) break;
  }
  return cells.toSpliced(positions.text, pieces, cells.slice(positions.text, positions.text + pieces).join(delimiter));
}
