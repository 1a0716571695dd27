import {
  answerColumn,
  classesOf,
  findsMentions,
  hasSpans,
  isDropped,
  mentionLabelsOf,
  type ScoringOptions,
} from "../options/options.ts";
import type { Rows } from "../reading/rows.ts";
import { codeKey, codeParts, plusCodeArea } from "./codes.ts";
import { rowsWhere } from "./items.ts";
import { Names } from "./names.ts";

/** Rows, with each cell reduced to a number that is equal just when the rules say that two cells are. */
export interface Keys {
  rows: Rows;
  /** The rows that take part: those of numbered documents whose label is not dropped. */
  kept: Int32Array;
  document: Int32Array;
  /** From 1 in the order of the options' labels. See `isKnown`. */
  label: Int32Array;
  /** 0 for no code. */
  code: Int32Array;
  /** As `label`, and 0 for no class. */
  class: Int32Array;
  /** `code` or `class`, whichever the kind has. */
  answer: Int32Array;
  /** Document and offsets. */
  span: Int32Array[];
  /** What a row is about: a mention, a given span or a whole document. */
  subject: Int32Array[];
}

/** How one side numbers what it shares with the other. */
export interface Numbering {
  side: "gold" | "run";
  /** Undefined leaves the document out. */
  document: (name: string, id: number) => number | undefined;
  code: (key: string) => number;
  /** Codes that are right when they are at the same coordinates. */
  coordinates?: ((code: string) => string | undefined) | undefined;
}

const LEFT_OUT = -1;

/** For looking at one file alone. */
export function ownNumbering(): Numbering {
  const codes = new Names();
  return { side: "run", document: (_, id) => id, code: (key) => codes.idOf(key) };
}

export function isKnown(key: number, names: readonly string[]): boolean {
  return key >= 1 && key <= names.length;
}

/** `None` is how pandas writes a class that is missing. */
export function isNoClass(name: string, classes: readonly string[]): boolean {
  return name === "" || (name.toUpperCase() === "NONE" && !classes.some((known) => known.toUpperCase() === "NONE"));
}

export function keyRows(read: Rows, options: ScoringOptions, numbering: Numbering): Keys {
  const rows = hasSpans(options) ? read : withOneAnswerEach(read, options);
  const classes = classesOf(options);
  const labelKey = labelNumbering(mentionLabelsOf(options), numbering.side);
  const classKey = labelNumbering(classes, numbering.side);
  // A run's label means nothing where the mentions are given.
  const readsLabels = numbering.side === "gold" || findsMentions(options) || !hasSpans(options);

  const document = rows.document.map((name, id) => numbering.document(name, id) ?? LEFT_OUT);
  const label = rows.label.map((name) => (readsLabels && isDropped(options, name) ? LEFT_OUT : labelKey(name)));
  const code = rows.code.map((cell) => numbering.code(comparedCode(cell, options, numbering)));
  const classed = rows.class.map((name) => {
    if (isNoClass(name, classes)) return 0;
    return answerColumn(options) === "class" && isDropped(options, name) ? LEFT_OUT : classKey(name);
  });
  const kept = [document, label, classed]
    .filter((column) => column.includes(LEFT_OUT))
    .reduce((some, column) => rowsWhere(some, (row) => column[row] !== LEFT_OUT), rows.all);
  const span = [document, rows.start, rows.end];
  const mention = [document, label, rows.start, rows.end];
  const subject = findsMentions(options) ? mention : hasSpans(options) ? span : [document];
  const answer = answerColumn(options) === "class" ? classed : code;
  return { rows, kept, document, label, code, class: classed, answer, span, subject };
}

/** Unknown labels get numbers that differ between the sides, so that one never matches. */
function labelNumbering(known: readonly string[], side: Numbering["side"]): (name: string) => number {
  const keys = new Map(known.map((name, index) => [name.toUpperCase(), index + 1]));
  const unknown = new Names();
  return (name) => {
    const key = keys.get(name.toUpperCase());
    if (key !== undefined) return key;
    const nth = 1 + unknown.idOf(name.toUpperCase());
    return side === "run" ? known.length + nth : LEFT_OUT - nth;
  };
}

function comparedCode(cell: string, options: ScoringOptions, { coordinates }: Numbering): string {
  if (options.places === "pluscodes") return plusCodeArea(cell);
  return coordinates?.(cell) ?? codeKey(cell);
}

/** Where answers belong to a whole document, a composite is its parts. */
function withOneAnswerEach(rows: Rows, options: ScoringOptions): Rows {
  if (answerColumn(options) === "code") return rows.split("code", codeParts);
  const known = new Set([...options.labels, ...options.dropLabels].map((name) => name.toUpperCase()));
  // A class may have a + of its own, as HER2+ does.
  const partsOf = (cell: string, separator: string): string[] =>
    known.has(cell.trim().toUpperCase()) ? [cell] : cell.split(separator);
  return rows.split("class", (cell) => partsOf(cell, "|").flatMap((part) => partsOf(part, "+")));
}
