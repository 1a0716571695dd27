import { allRows, rowsWhere } from "../identity/items.ts";
import { composed, documentName, Names } from "../identity/names.ts";
import { type Limits, tooLarge } from "../limits.ts";
import { count, PLACES_SHOWN, type Place, printable, problemAt } from "../problems.ts";
import type { Problem } from "../values.ts";
import { numberIn } from "./cells.ts";

/** A column of strings that repeat, kept as numbers. */
class NameColumn {
  readonly names = new Names();
  ids: Int32Array = new Int32Array(0);
  private readonly tidy: (cell: string) => string;
  private readonly spellings = new Map<string, number>();
  private lastCell = "";
  private lastId = 0;

  constructor(tidy: (cell: string) => string = (cell) => cell.trim()) {
    this.tidy = tidy;
  }

  idOf(cell: string): number {
    if (cell === this.lastCell) return this.lastId;
    let id = this.spellings.get(cell);
    if (id === undefined) {
      id = this.names.idOf(this.tidy(cell));
      this.spellings.set(cell, id);
    }
    this.lastCell = cell;
    this.lastId = id;
    return id;
  }

  at(row: number): string {
    return this.names.all[this.ids[row] as number] as string;
  }

  /** A number for each row, worked out once for each distinct name. Do not change what it returns. */
  map(numberOf: (name: string, id: number) => number): Int32Array {
    const { ids } = this;
    const numbers = this.names.all.map(numberOf);
    if (numbers.every((number, id) => number === id || (id === 0 && !ids.includes(0)))) return ids;
    const column = new Int32Array(ids.length);
    if (numbers.length === 1) return column.fill(numbers[0] as number);
    for (let row = 0; row < column.length; row++) column[row] = numbers[ids[row] as number] as number;
    return column;
  }

  /** Those of `rows` whose name passes. It visits no row when no name does. */
  where(rows: Int32Array, holds: (name: string) => boolean): Int32Array {
    const { ids } = this;
    const answers = this.names.all.map((name, id) => holds(name) && (id > 0 || ids.includes(0)));
    return answers.includes(true)
      ? rowsWhere(rows, (row) => answers[ids[row] as number] as boolean)
      : new Int32Array(0);
  }

  /** A test of rows, worked out once for each distinct name. */
  test(holds: (name: string) => boolean): (row: number) => boolean {
    const answers = this.names.all.map((name) => holds(name));
    return (row) => answers[this.ids[row] as number] as boolean;
  }
}

const NAME_COLUMNS = ["document", "label", "code", "source", "class"] as const;
const NUMBER_COLUMNS = ["start", "end", "file", "line", "position"] as const;
const LARGEST_OFFSET = 2 ** 31 - 1;

/** The rows of one gold or run, a typed array for each column: millions of objects would not fit a worker's memory. */
export class Rows {
  length = 0;
  readonly document = new NameColumn(documentName);
  readonly label = new NameColumn(composed);
  readonly code = new NameColumn();
  readonly source = new NameColumn();
  readonly class = new NameColumn(composed);
  /** A cell that is no offset is kept as a negative number, the same for the same cell. */
  start: Int32Array = new Int32Array(0);
  end: Int32Array = new Int32Array(0);
  /** Empty unless the reader was asked to keep the texts. */
  readonly text: string[] = [];
  /** BRAT mentions in several pieces, whose text is not all that lies between their offsets. */
  readonly discontinuous = new Set<number>();
  isBrat = false;
  /** Every row's number, once the rows are finished. */
  all: Int32Array = new Int32Array(0);
  /** Whether some row's offsets are no span. */
  hasBadSpans = false;

  private file: Int32Array = new Int32Array(0);
  private line: Int32Array = new Int32Array(0);
  private position: Int32Array = new Int32Array(0);
  private files: { name: string; text: string }[] = [];
  private readonly strangeOffsets = new Names();
  private readonly skipped: Place[] = [];
  private skippedCount = 0;

  readonly name: string;
  readonly limits: Limits;
  readonly keepsText: boolean;

  constructor(name: string, limits: Limits, keepsText: boolean) {
    this.name = printable(name);
    this.limits = limits;
    this.keepsText = keepsText;
  }

  /** The rows that follow come from this file. */
  beginFile(name: string, text: string): void {
    this.files.push({ name, text });
  }

  /** Adds a row with empty cells, for the caller to fill. `position` is where its line starts in the file. */
  add(line: number, position: number): number {
    this.holdToLimit();
    if (this.length === this.line.length) this.resize(Math.max(4096, this.length * 2));
    this.file[this.length] = this.files.length - 1;
    this.line[this.length] = line;
    this.position[this.length] = position;
    return this.length++;
  }

  /** Adds a row with the cells of one that is there, here or in `from`. */
  copy(row: number, from: Rows = this): number {
    const copy = this.add(0, 0);
    for (const name of NUMBER_COLUMNS) this[name][copy] = from[name][row] as number;
    for (const name of NAME_COLUMNS) this[name].ids[copy] = this[name].idOf(from[name].at(row));
    if (this.keepsText) this.text[copy] = from.text[row] ?? "";
    if (from.discontinuous.has(row)) this.discontinuous.add(copy);
    return copy;
  }

  setSpan(row: number, start: string, end: string, text: string): void {
    const from = this.offsetIn(start);
    const to = this.offsetIn(end);
    this.start[row] = from;
    this.end[row] = to;
    if (from < 0 || to <= from) this.hasBadSpans = true;
    if (this.keepsText) this.text[row] = text;
  }

  /** Notes a line that is no row. */
  skip(line: number, position: number): void {
    this.holdToLimit();
    if (this.skippedCount++ < PLACES_SHOWN) this.skipped.push(this.placeIn(this.files.length - 1, line, position));
  }

  finish(): this {
    this.resize(this.length);
    this.all = allRows(this.length);
    return this;
  }

  /** These rows, each once for every part of its cell in `column`. */
  split(column: "code" | "class", partsOf: (cell: string) => string[]): Rows {
    const parts = this[column].names.all.map((cell) => partsOf(cell));
    if (parts.every((some) => some.length <= 1)) return this;
    const split = new Rows(this.name, this.limits, this.keepsText);
    split.files = this.files;
    split.isBrat = this.isBrat;
    split.hasBadSpans = this.hasBadSpans;
    for (let row = 0; row < this.length; row++) {
      const some = parts[this[column].ids[row] as number] as string[];
      for (const part of some.length > 0 ? some : [""]) {
        const copy = split.copy(row, this);
        split[column].ids[copy] = split[column].idOf(part);
      }
    }
    return split.finish();
  }

  /** Whether the offsets could be those of a span in some text. */
  hasSpan(row: number): boolean {
    return (this.start[row] as number) >= 0 && (this.end[row] as number) > (this.start[row] as number);
  }

  /** An offset as the file has it. */
  spelled(offset: number): string {
    return offset < 0 ? (this.strangeOffsets.all[-1 - offset] as string) : String(offset);
  }

  /** Every document that is named, by a row or by an empty file, in the order read. */
  documents(): string[] {
    return this.document.names.all.slice(1);
  }

  place(row: number): Place {
    return this.placeIn(this.file[row] as number, this.line[row] as number, this.position[row] as number);
  }

  /** One problem for all of `rows`, which are in the file's order. */
  problem(severity: Problem["severity"], code: string, rows: Int32Array, message: string): Problem {
    const places = Array.from(rows.subarray(0, PLACES_SHOWN), (row) => this.place(row));
    return problemAt(severity, code, message, places, rows.length);
  }

  skippedLines(expected: string): Problem[] {
    if (this.skippedCount === 0) return [];
    const found = count(this.skippedCount, "line is no row, and is", "lines are no rows, and are");
    const message = `${found} skipped. A row has ${expected}. Complete or remove each such line, and quote any text that holds a line break.`;
    return [problemAt("warning", "bad-row", message, this.skipped, this.skippedCount)];
  }

  private placeIn(file: number, line: number, position: number): Place {
    const { name, text } = this.files[file] as { name: string; text: string };
    const excerpt = text.slice(position, position + 300).split(/\r?\n/, 1)[0] as string;
    return { file: printable(name, 300), line, excerpt: printable(excerpt) };
  }

  private offsetIn(cell: string): number {
    if (cell === "") return -1;
    const value = numberIn(cell);
    const isOffset = value >= 0 && value <= LARGEST_OFFSET && Number.isInteger(value);
    return isOffset ? value : -1 - this.strangeOffsets.idOf(Number.isInteger(value) ? String(value) : cell.trim());
  }

  private holdToLimit(): void {
    if (this.length + this.skippedCount >= this.limits.rows) throw tooLarge("rows", this.limits, this.name);
  }

  private resize(capacity: number): void {
    const resized = (column: Int32Array, isEmpty: boolean): Int32Array => {
      if (capacity <= column.length) return column.subarray(0, capacity);
      const larger = new Int32Array(capacity);
      // Memory that is never written is never spent, and most files leave several columns out.
      if (!isEmpty) larger.set(column);
      return larger;
    };
    for (const name of NUMBER_COLUMNS) this[name] = resized(this[name], false);
    for (const name of NAME_COLUMNS) this[name].ids = resized(this[name].ids, this[name].names.all.length === 1);
  }
}
