import { Buffer } from "node:buffer";
import { documentName } from "../identity/names.ts";
import type { Limits } from "../limits.ts";
import { count, list, quote, Refusal } from "../problems.ts";
import type { Problem, Source, SourceFile } from "../values.ts";
import { readBrat } from "./brat.ts";
import { namesOf, type Shape } from "./columns.ts";
import type { Entries, Entry } from "./entries.ts";
import { openSource } from "./entries.ts";
import { decode, Lines } from "./lines.ts";
import { Rows } from "./rows.ts";
import { readTable } from "./table.ts";
import { tablesIn } from "./table-files.ts";

export interface Reading {
  rows: Rows;
  /** Warnings of lines that were skipped. */
  problems: Problem[];
}

/** Reads a gold or a run in any of its forms. Throws a `Refusal` if it cannot. */
export function readRows(source: Source, shape: Shape, limits: Limits, keepsText: boolean): Reading {
  const rows = new Rows(source.name, limits, keepsText);
  const opened = openSource(source, limits);
  const { tables, brat } = filesOfRun(opened, shape);

  if (tables.length === 1) addTable(rows, tables[0] as SourceFile, shape);
  else if (tables.length > 1) addTableOfEachDocument(rows, tables, shape);
  else if (brat.length > 0) addBrat(rows, brat, opened.read(brat), shape);
  else refuseOtherFiles(source.name, opened.entries);

  const expected = rows.isBrat ? "an id, a label and two offsets" : `the cells ${namesOf(shape.required)}`;
  return { rows: rows.finish(), problems: rows.skippedLines(expected) };
}

/** The tables are what counts, and the BRAT files only where there are none. */
export function filesOfRun(opened: Entries, shape: Shape): { tables: SourceFile[]; brat: Entry[] } {
  const brat = opened.entries.filter(({ extension }) => extension === "ann");
  const prefersBrat = shape.required.includes("start") || opened.isLoneFile;
  return { brat, tables: brat.length > 0 && prefersBrat ? [] : tablesIn(opened, shape) };
}

function begin(rows: Rows, file: SourceFile): Lines {
  const lines = new Lines(file.name, decode(file), rows.limits);
  rows.beginFile(file.name, lines.text);
  return lines;
}

/** The first bytes of files that people send in place of a table. */
const SIGNATURES: Record<string, string> = {
  "1f8b": "a gzip file",
  "377abcaf": "a 7z archive",
  "52617221": "a RAR archive",
  "25504446": "a PDF",
  d0cf11e0: "an Excel workbook",
  "504b0304": "a zip or an Excel workbook",
  "50415231": "a Parquet file",
  "8004": "a Python pickle",
  "8005": "a Python pickle",
};

function addTable(rows: Rows, file: SourceFile, shape: Shape): void {
  const opening = Buffer.from(file.bytes.subarray(0, 4)).toString("hex");
  const binary = SIGNATURES[opening] ?? SIGNATURES[opening.slice(0, 4)];
  // "PAR1" could also begin a document's name, but a Parquet file goes on with a control character.
  if (binary && (opening !== "50415231" || file.bytes[4] === 0x15)) {
    const message = `This is ${binary}. Expected a text table (.tsv or .csv) or BRAT files, as they are or in one zip.`;
    throw new Refusal("unreadable", message, file.name);
  }
  readTable(begin(rows, file), shape, {
    ignoresText: !rows.keepsText,
    skip: (line, position) => rows.skip(line, position),
    row(cells, at, line, position) {
      const row = rows.add(line, position);
      rows.document.ids[row] = rows.document.idOf(cells[at.document] as string);
      if (at.label >= 0) rows.label.ids[row] = rows.label.idOf(cells[at.label] ?? "");
      if (at.code >= 0) rows.code.ids[row] = rows.code.idOf(cells[at.code] ?? "");
      if (at.source >= 0) rows.source.ids[row] = rows.source.idOf(cells[at.source] ?? "");
      if (at.class >= 0) rows.class.ids[row] = rows.class.idOf(cells[at.class] ?? "");
      rows.setSpan(row, cellAt(cells, at.start), cellAt(cells, at.end), cellAt(cells, at.text));
    },
  });
}

function cellAt(cells: string[], position: number): string {
  return position < 0 ? "" : (cells[position] ?? "");
}

function addTableOfEachDocument(rows: Rows, tables: SourceFile[], shape: Shape): void {
  const fileOf = new Map<string, string>();
  let unread: Refusal | undefined;
  for (const table of tables) {
    const first = rows.length;
    try {
      addTable(rows, table, shape);
    } catch (error) {
      if (!(error instanceof Refusal) || error.problem.code === "too-large") throw error;
      // If the others turn out to be whole runs, that is the thing to say.
      unread ??= error;
      continue;
    }
    const ids = rows.document.ids.subarray(first, rows.length);
    if (ids.some((id) => id !== ids[0])) {
      const names = tables.map(({ name }) => name);
      const message = `This holds ${count(tables.length, "table")} that are not one for each document: ${list(names)}. A run is one table. Send each run on its own.`;
      throw new Refusal("several-runs", message, rows.name);
    }
    const stem = table.name.replace(/^.*[/\\]/s, "").replace(/\.[^.]*$/, "");
    claim(rows, fileOf, ids.length > 0 ? rows.document.at(first) : documentName(stem), table.name);
  }
  if (unread) throw unread;
}

function addBrat(rows: Rows, entries: Entry[], files: SourceFile[], shape: Shape): void {
  const fileOf = new Map<string, string>();
  rows.isBrat = true;
  for (const [index, { base, path }] of entries.entries()) {
    const document = claim(rows, fileOf, documentName(base), path);
    readBrat(begin(rows, files[index] as SourceFile), document, shape, rows);
  }
}

/** Names the document, which an empty file does too, and refuses a second file for it. */
function claim(rows: Rows, fileOf: Map<string, string>, document: string, file: string): number {
  const other = fileOf.get(document);
  if (other !== undefined) {
    const message = `Document ${quote(document)} is here twice, in ${list([other])} and in ${list([file])}, so this looks like several runs. Send each run on its own.`;
    throw new Refusal("several-runs", message, rows.name);
  }
  fileOf.set(document, file);
  return rows.document.names.idOf(document);
}

/** Texts alone are an empty run. Anything else was probably meant as the run. */
function refuseOtherFiles(name: string, entries: Entry[]): void {
  const others = entries.filter(({ extension }) => extension !== "txt").map(({ path }) => path);
  if (others.length === 0) return;
  const message = `There is no table and no BRAT here, only ${list(others)}. Expected one .tsv, .csv or .jsonl file, or an .ann file for each document.`;
  throw new Refusal("unreadable", message, name);
}
