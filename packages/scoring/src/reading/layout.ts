import { quote, Refusal } from "../problems.ts";
import { isNumber, readRecord, splitLine } from "./cells.ts";
import {
  allColumns,
  type Column,
  missingColumn,
  missingColumns,
  namesOf,
  type Positions,
  positionsInHeader,
  positionsOf,
  type Shape,
  shifted,
} from "./columns.ts";
import type { Lines } from "./lines.ts";

export interface Layout {
  delimiter: string;
  positions: Positions;
  /** How many cells a whole row has. */
  width: number;
  /** The header's line, or 0. */
  headerLine: number;
}

interface Opening {
  line: string;
  number: number;
  start: number;
}

const DELIMITERS = ["\t", ",", ";"];
/** How far down a header or the first good row is looked for. */
const OPENING_LINES = 30;

export function isBlank(line: string): boolean {
  return /^[\s,;"]*$/.test(line);
}

/** The line has a document and numbers in both offset columns. */
export function startsRow(cells: string[], { document, start, end }: Positions): boolean {
  return isNumber(cells[start]) && isNumber(cells[end]) && (cells[document] ?? "").trim() !== "";
}

export function openingOf(lines: Lines): Opening[] {
  const opening: Opening[] = [];
  for (const ahead = lines.ahead(); opening.length < OPENING_LINES && ahead.next(); ) {
    if (!isBlank(ahead.line)) opening.push({ line: ahead.line, number: ahead.number, start: ahead.start });
  }
  return opening;
}

/** Finds how a table is laid out from its first lines. Undefined if it has only blank ones. */
export function findLayout(lines: Lines, shape: Shape): Layout | undefined {
  const opening = openingOf(lines);
  if (opening.length === 0) return undefined;

  const hasOffsets = shape.order.includes("start");
  let incomplete: Refusal | undefined;
  for (const [index, { line, number }] of opening.entries()) {
    for (const delimiter of DELIMITERS.filter((one) => line.includes(one) || shape.required.length === 1)) {
      const cells = splitLine(line, delimiter);
      const positions = positionsInHeader(cells, shape);
      const missing = missingColumns(positions, shape);
      if (missing.length === 0) {
        return withRowNames({ delimiter, positions, width: cells.length, headerLine: number }, opening[index + 1]);
      }

      const order = hasOffsets ? orderOfSpans(cells, shape) : undefined;
      if (order && incomplete) throw incomplete;
      if (order) return withoutHeader(order, delimiter, opening, shape, lines);
      if (isHeader(positions, index)) incomplete ??= missingColumn(missing, cells, lines.name, number);
    }
  }
  if (incomplete) throw incomplete;
  const first = opening[0] as Opening;
  const delimiter = commonestDelimiter(opening) ?? (shape.required.length === 1 ? "\t" : undefined);
  if (hasOffsets || shape.order.length === 0 || delimiter === undefined || /^\s*[[(<]|\0/.test(first.line))
    throw notATable(first, shape, lines.name);
  return withoutHeader(shape.order, delimiter, opening, shape, lines);
}

/** One name alone may be a word of a title or a cell of a row, so it counts only where it heads the first line's key. */
function isHeader(positions: Positions, index: number): boolean {
  const named = allColumns.filter((column) => positions[column] >= 0);
  return named.length >= 2 || (index === 0 && (positions.document >= 0 || positions.code >= 0));
}

/** R writes each row's name in a first cell that the header lacks. */
function withRowNames(layout: Layout, firstRow: Opening | undefined): Layout {
  const cells = splitLine(firstRow?.line ?? "", layout.delimiter);
  const { positions, width } = layout;
  if (cells.length !== width + 1 || startsRow(cells, positions) || !startsRow(cells.slice(1), positions)) return layout;
  return { ...layout, positions: shifted(positions), width: width + 1 };
}

/** The order of the columns, if these cells are a row: as the rules list them, after an index, with a `mark` second. */
function orderOfSpans(cells: string[], { order }: Shape): (Column | undefined)[] | undefined {
  if (/^\s*[[(]/.test(cells[0] as string)) return undefined;
  const hasIndex = isNumber(cells[0]) && !/^T?\d+$/.test(cells[1] ?? "");
  const marked = [order[0], undefined, ...order.slice(1)];
  const longer = hasIndex
    ? [
        [undefined, ...order],
        [undefined, ...marked],
      ]
    : [marked];
  return [order, ...longer].find((candidate) => startsRow(cells, positionsOf(candidate)));
}

export function commonestDelimiter(opening: Opening[]): string | undefined {
  const linesWith = (delimiter: string): number => opening.filter(({ line }) => line.includes(delimiter)).length;
  // A tab is rarely text and a comma often is, so a tie goes to the tab, and then to the semicolon.
  const commonest = ["\t", ";", ","].reduce((best, next) => (linesWith(next) > linesWith(best) ? next : best));
  return linesWith(commonest) > 0 ? commonest : undefined;
}

function withoutHeader(
  order: (Column | undefined)[],
  delimiter: string,
  opening: Opening[],
  shape: Shape,
  lines: Lines,
): Layout {
  const positions = positionsOf(order);
  const widths = opening
    .map(({ start }) => readRecord(lines.text, start, delimiter).cells)
    .filter((cells) => positions.start < 0 || startsRow(cells, positions))
    .map((cells) => cells.length)
    .sort((a, b) => a - b);
  const missing = shape.required.filter((column) => positions[column] >= (widths.at(-1) as number));
  if (missing.length > 0) {
    const found = namesOf(order.slice(0, widths.at(-1)).filter((column) => column !== undefined));
    throw missingColumn(missing, [`taken to be ${found}, as there is no header`], lines.name, opening[0]?.number ?? 1);
  }
  const needed = Math.max(...shape.required.map((column) => positions[column] + 1));
  return { delimiter, positions, width: Math.max(needed, widths[widths.length >> 1] ?? 0), headerLine: 0 };
}

export function notATable({ line, number }: Omit<Opening, "start">, shape: Shape, file: string): Refusal {
  const expected = `Expected a table with the columns ${namesOf(shape.required)}, separated by tabs, commas or semicolons, one row a line.`;
  return new Refusal("unreadable", `${whatItIs(line)} ${expected}`, file, number);
}

function whatItIs(line: string): string {
  if (line.includes("\0")) return "This file is binary or UTF-16. Save it as UTF-8 text.";
  if (/^T\d+\s/.test(line)) return "This looks like BRAT. Name each such file after its document, ending in .ann.";
  if (/^\s*[[({]/.test(line)) {
    return `This looks like a printed list or one JSON value: ${quote(line)}. Write each row on its own line, as cells or as a JSON object.`;
  }
  return `This is neither a table nor BRAT: it starts ${quote(line)}.`;
}
