import { isNoClass } from "../identity/keys.ts";
import { answerColumn, classesOf, findsMentions, givesMentions, type ScoringOptions } from "../options/options.ts";
import { list, quote, rowsHave } from "../problems.ts";
import type { Rows } from "../reading/rows.ts";
import type { Problem } from "../values.ts";

/** Checks the labels of mentions that were found, and the classes of `answering` rows. */
export function unknownLabels(
  rows: Rows,
  answering: Int32Array,
  options: ScoringOptions,
  side: "gold" | "run",
): Problem[] {
  const problems: Problem[] = [];
  const ofRun = givesMentions(options) ? "Such rows are wrong answers" : "Such rows are false positives";
  const wrong = side === "gold" ? "No run can match such rows" : ofRun;
  if (findsMentions(options)) {
    const consequence = options.otherLabels === "drop" ? "Such rows are dropped" : wrong;
    problems.push(...unknownIn(rows, "label", rows.all, options.labels, options, consequence));
  }
  if (answerColumn(options) === "class" || options.endToEnd) {
    const classes = classesOf(options);
    const classed = rows.class.where(answering, (name) => !isNoClass(name, classes));
    problems.push(...unknownIn(rows, "class", classed, classes, options, wrong));
  }
  return problems;
}

function unknownIn(
  rows: Rows,
  column: "label" | "class",
  among: Int32Array,
  expected: string[],
  options: ScoringOptions,
  consequence: string,
): Problem[] {
  const known = new Set([...expected, ...options.dropLabels].map((name) => name.toUpperCase()));
  const unknown = rows[column].where(among, (name) => !known.has(name.toUpperCase()));
  if (unknown.length === 0) return [];
  const found = [...new Set(Array.from(unknown.subarray(0, 1000), (row) => rows[column].at(row)))];
  const looksLikeTags = found.every((name) => /^(?:[BIESLU]-|O$)/.test(name));
  const advice = looksLikeTags
    ? "These look like BIO tags: join each B- and its I- tokens into one mention, and give it the plain label."
    : "Correct the spelling, or remove the rows.";
  const detail = `found ${list(found.map(quote), 5)}, and expected ${list(expected, 30)}`;
  // A run whose classes are all unknown still has mentions and codes to score.
  if (unknown.length === among.length && !(options.endToEnd && column === "class")) {
    return [rows.problem("error", "unknown-label", unknown, `No ${column} here is known: ${detail}. ${advice}`)];
  }
  const message = `${rowsHave(unknown.length)} an unknown ${column}: ${detail}. ${consequence}. ${advice}`;
  return [rows.problem("warning", "unknown-label", unknown, message)];
}
