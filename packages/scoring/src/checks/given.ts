import { findItems, type Items, rowsWhere, sortItems } from "../identity/items.ts";
import type { Keys } from "../identity/keys.ts";
import { count, PLACES_SHOWN, printable, quote } from "../problems.ts";
import type { Annotation, Problem } from "../values.ts";

/** The rows that are about a given mention, and a warning of the mentions that none of them answers. */
export function answersToGiven(keys: Keys, mentions: Annotation[]): { answering: Int32Array; problems: Problem[] } {
  const { rows } = keys;
  const identity = [
    Int32Array.from(mentions, ({ document }) => rows.document.names.find(document) ?? -1),
    Int32Array.from(mentions, ({ start }) => start ?? 0),
    Int32Array.from(mentions, ({ end }) => end ?? 0),
  ];
  const given: Items = sortItems(Int32Array.from(mentions.keys()), identity);
  const ofRun = sortItems(keys.kept, keys.span);
  const positions = findItems(ofRun, given);
  const answering = rowsWhere(ofRun.rows, (_, position) => positions[position] !== -1);

  const answers = { identity: keys.span, rows: rowsWhere(answering, (row) => keys.answer[row] !== 0) };
  const answerAt = findItems(given, answers);
  const unanswered = rowsWhere(given.rows, (_, position) => answerAt[position] === -1).sort();
  const shown = Array.from(unanswered.subarray(0, PLACES_SHOWN), (index) => mentions[index] as Annotation);
  const [first] = shown;
  if (!first) return { answering: answering.sort(), problems: [] };

  const message = `${count(unanswered.length, "given mention")} of ${mentions.length} ${unanswered.length === 1 ? "has" : "have"} no answer, such as ${describe(first)}. Each counts as wrong. Answer every mention, and keep its document and offsets as they were given.`;
  const places = shown.map((mention) => ({ file: rows.name, excerpt: describe(mention) }));
  return {
    answering: answering.sort(),
    problems: [{ severity: "warning", code: "unanswered", file: rows.name, message, count: unanswered.length, places }],
  };
}

function describe({ document, start, end, text }: Annotation): string {
  return `${text ? `${quote(text)} ` : ""}from ${start} to ${end} in ${printable(document)}`;
}
