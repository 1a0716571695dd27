import { CodePointText } from "../code-points.ts";
import { rowsWhere } from "../identity/items.ts";
import { count, printable, quote, rowsHave } from "../problems.ts";
import type { Rows } from "../reading/rows.ts";
import type { Problem, Texts } from "../values.ts";
import { isSameText, likelyCause, type Mismatch } from "./offset-causes.ts";

/** The text of a row's document, if it was released. */
type DocumentOf = (row: number) => CodePointText | undefined;

/** How many mismatches the search for a cause looks at. */
const SAMPLE = 200;

export function documentsOf(rows: Rows, texts: Texts): DocumentOf {
  const documents = rows.document.names.all.map((name) => {
    const text = texts.get(name);
    return text === undefined ? undefined : new CodePointText(text);
  });
  return (row) => documents[rows.document.ids[row] as number];
}

export function badOffsets(
  rows: Rows,
  consequence: string,
  { documentOf, among = rows.all }: { documentOf?: DocumentOf | undefined; among?: Int32Array } = {},
): Problem[] {
  if (!rows.hasBadSpans && !documentOf) return [];
  const bad = rowsWhere(
    among,
    (row) => !rows.hasSpan(row) || (rows.end[row] as number) > (documentOf?.(row)?.length ?? Infinity),
  ).sort();
  const [first] = bad;
  if (first === undefined) return [];
  const [start, end] = [rows.start, rows.end].map((column) => quote(rows.spelled(column[first] as number)));
  const pastEnd = rows.hasSpan(first) ? `, in a text of ${count(documentOf?.(first)?.length ?? 0, "character")}` : "";
  const isGrouped = /"\d{1,3}(?:[.,'\s]\d{3})+"/.test(`${start} ${end}`);
  const message = `${rowsHave(bad.length)} offsets that are no span, such as start ${start} and end ${end}${pastEnd}. Expected whole numbers from 0${isGrouped ? " with no thousands separator" : ""}, with the start before the end and the end within the text. ${consequence}`;
  return [rows.problem("warning", "bad-offsets", bad, message)];
}

export function offsetMismatches(rows: Rows, documentOf: DocumentOf): Problem[] {
  const mismatchAt = (row: number): Mismatch => ({
    document: documentOf(row) as CodePointText,
    start: rows.start[row] as number,
    end: rows.end[row] as number,
    text: rows.text[row] as string,
  });
  const foundAt = (row: number): string => documentOf(row)?.slice(rows.start[row] ?? 0, rows.end[row] ?? 0) ?? "";
  const wrong = rowsWhere(rows.all, (row) => {
    const written = rows.text[row];
    if (!written || !rows.hasSpan(row) || (rows.end[row] as number) > (documentOf(row)?.length ?? -1)) return false;
    return !isSameText(foundAt(row), written) && written.trim() !== "" && !rows.discontinuous.has(row);
  });
  const [first] = wrong;
  if (first === undefined) return [];

  const step = Math.ceil(wrong.length / SAMPLE);
  const sample = rowsWhere(wrong, (_, position) => position % step === 0);
  const cause = likelyCause(Array.from(sample, mismatchAt));
  const { start, end, text } = mismatchAt(first);
  const message = `In ${count(wrong.length, "row")} of ${rows.length}, the text is not what the document has at the offsets: from ${start} to ${end} it has ${quote(foundAt(first))}, not ${quote(text)}. ${cause}`;
  const problem = rows.problem(wrong.length * 2 > rows.length ? "error" : "warning", "offset-mismatch", wrong, message);
  for (const [index, place] of (problem.places ?? []).entries())
    place.found = printable(foundAt(wrong[index] as number));
  return [problem];
}
