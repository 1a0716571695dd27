import type { Shape } from "./columns.ts";
import type { Lines } from "./lines.ts";
import type { Rows } from "./rows.ts";

const PLAIN_MENTION = /(T\d+)\t(\S+) (\d+) (\d+)[\t ]+([^\s;][^\r\n]*)\r?\n/y;
/** Id, label, first start, the pieces between, last end, text. */
const MENTION = /^\s*(T\S*)\s+(\S+)\s+([^\s;]+)\s+((?:\d+ ?; ?\d+ )*)([^\s;]+)(?:\s+(.*))?$/s;
const NOTE = /^\s*#\S*\s+AnnotatorNotes\s+(\S+)\s+(.*)$/s;
/** BRAT has no column for a code's source, so a note gives it first: `GN:3117735`. */
const SOURCED_CODE = /^(GN|PC|SCTID)\s*:(.*)$/is;

/** Adds the mentions of one `.ann` file. */
export function readBrat(lines: Lines, documentId: number, shape: Shape, rows: Rows): void {
  const firstRow = rows.length;
  const ids: string[] = [];
  const notes: { id: string; note: string; after: number }[] = [];

  const add = (id: string, label: string, start: string, end: string, text: string): number => {
    const row = rows.add(lines.number, lines.start);
    rows.document.ids[row] = documentId;
    rows.label.ids[row] = rows.label.idOf(label);
    rows.setSpan(row, start, end, text);
    ids.push(id);
    return row;
  };

  while (lines.rest < lines.text.length) {
    const plain = lines.nextMatching(PLAIN_MENTION);
    if (plain) {
      add(plain[1] as string, plain[2] as string, plain[3] as string, plain[4] as string, plain[5] as string);
    } else if (lines.next()) {
      const note = NOTE.exec(lines.line);
      if (note) notes.push({ id: note[1] as string, note: note[2] as string, after: ids.length });
      else if (lines.line.trimStart().startsWith("T")) readUntidyMention(lines, rows, add);
    } else break;
  }

  if (notes.length > 0) {
    // Where a file uses an id again, a note belongs to the mention above it.
    const mentionOf = new Map(ids.map((id, index) => [id, index] as const).reverse());
    let passed = 0;
    for (const { id, note, after } of notes) {
      for (; passed < after; passed++) mentionOf.set(ids[passed] as string, passed);
      const index = mentionOf.get(id);
      if (index !== undefined) attachNote(rows, firstRow + index, note, shape);
    }
  }
  for (let row = firstRow; shape.labelIsClass && row < rows.length; row++) {
    rows.class.ids[row] ||= rows.class.idOf(rows.label.at(row));
  }
}

function readUntidyMention(
  lines: Lines,
  rows: Rows,
  add: (...cells: [string, string, string, string, string]) => number,
): void {
  const [, id = "", label = "", start = "", pieces, end = "", text = ""] = MENTION.exec(lines.line) ?? [];
  // A line of a mention's text may start with a T too.
  if (/^T\d+$/.test(id) || /^\d+ \d+$/.test(`${start} ${end}`)) {
    const row = add(id, label, start, end, text);
    if (pieces) rows.discontinuous.add(row);
  } else if (/^T\d+\s/.test(lines.line)) {
    rows.skip(lines.number, lines.start);
  }
}

function attachNote(rows: Rows, mention: number, note: string, { required }: Shape): void {
  const column = required.includes("class") && !required.includes("code") ? rows.class : rows.code;
  // A second note is a second row for the mention.
  const row = column.ids[mention] === 0 ? mention : rows.copy(mention);
  const sourced = required.includes("code") ? SOURCED_CODE.exec(note) : null;
  if (sourced) rows.source.ids[row] = rows.source.idOf(sourced[1] as string);
  column.ids[row] = column.idOf(sourced?.[2] ?? note);
}
