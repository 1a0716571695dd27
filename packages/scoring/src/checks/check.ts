import { keyRows, ownNumbering } from "../identity/keys.ts";
import {
  answerColumn,
  findsMentions,
  givesMentions,
  hasSpans,
  isOfSource,
  type ScoringOptions,
} from "../options/options.ts";
import { isError, Refusal } from "../problems.ts";
import { columnsOf, shapeOf } from "../reading/columns.ts";
import { type Reading, readRows } from "../reading/read-rows.ts";
import type { Rows } from "../reading/rows.ts";
import type { Released } from "../released.ts";
import type { Problem, Source } from "../values.ts";
import { codeProblems } from "./codes.ts";
import { lowCoverage, unknownDocuments } from "./documents.ts";
import { answersToGiven } from "./given.ts";
import { unknownLabels } from "./labels.ts";
import { badOffsets, documentsOf, offsetMismatches } from "./offsets.ts";
import { repeats } from "./repeats.ts";

/** A run's problems, errors first, from what a participant has. */
export function check(released: Released, run: Source): Problem[] {
  return readAndCheck(released, run).problems;
}

/** There are no `rows` if the run could not be read. */
export function readAndCheck(released: Released, run: Source): { rows?: Rows; problems: Problem[] } {
  const { options, limits, texts } = released;
  try {
    const reading = readRows(run, shapeOf(options), limits, texts !== undefined && hasSpans(options));
    return { rows: reading.rows, problems: checkRows(reading, released, "run") };
  } catch (error) {
    if (error instanceof Refusal) return { problems: [error.problem] };
    throw error;
  }
}

export function checkRows(reading: Reading, released: Released, side: "gold" | "run"): Problem[] {
  const { options, texts } = released;
  const mentions = side === "run" && givesMentions(options) ? released.mentions : undefined;
  const empty = emptiness(reading.rows, options);
  // Where the run finds the mentions, one with no code is still a prediction, and a false one.
  const hasMentions = findsMentions(options) && reading.rows.length > 0;
  if (empty && !hasMentions) return [empty, ...reading.problems];

  const keys = keyRows(reading.rows, options, ownNumbering());
  const { rows } = keys;
  const given = mentions && answersToGiven(keys, mentions);
  const givenDocuments = mentions && new Set(mentions.map(({ document }) => document));
  const known = [texts, givenDocuments].filter((documents) => documents !== undefined);
  // A gold may hold the codes of several sources, of which this sub-task asks for one.
  const isAsked = (name: string): boolean => side === "run" || isOfSource(name, options);
  const coded = given?.answering ?? (options.source ? rows.source.where(keys.kept, isAsked) : keys.kept);
  const among = texts ? "the released texts" : "those of the given mentions";
  const ofDocuments = known.length > 0 ? unknownDocuments(reading.rows, known, among) : [];
  const toCover = givenDocuments ?? texts;
  const problems = [
    ...ofDocuments,
    ...(empty ? [{ ...empty, severity: "warning" as const, code: "unanswered" }] : []),
    ...unknownLabels(rows, given?.answering ?? keys.kept, options, side),
    ...(answerColumn(options) === "code" ? codeProblems(rows, coded, released) : []),
    ...reading.problems,
    ...(hasSpans(options) ? offsetProblems(rows, released) : []),
    ...repeats(keys, options),
    // With no known document at all, these two would only say the same again.
    ...(ofDocuments.some(isError) || side === "gold"
      ? []
      : [...(given?.problems ?? []), ...(toCover ? lowCoverage(rows, toCover) : [])]),
  ];
  return [...problems.filter(isError), ...problems.filter((problem) => !isError(problem))];
}

function offsetProblems(rows: Rows, { options, texts }: Released): Problem[] {
  const documentOf = texts && documentsOf(rows, texts);
  const consequence = findsMentions(options) ? "Such rows are false positives" : "Such rows answer no mention";
  return [
    ...badOffsets(rows, `${consequence}: correct or remove them.`, { documentOf }),
    ...(documentOf ? offsetMismatches(rows, documentOf) : []),
  ];
}

export function emptiness(rows: Rows, options: ScoringOptions): Problem | undefined {
  const problem = (message: string): Problem => ({ severity: "error", code: "empty", file: rows.name, message });
  if (rows.length === 0) {
    return problem(
      `There is no row here. Expected a table (.tsv, .csv or .jsonl) with the columns ${columnsOf(options).join(", ")}, or .ann files with T lines. Check that this is the right file, and that it was written to the end.`,
    );
  }
  const column = answerColumn(options);
  if (!column || options.endToEnd || rows[column].ids.some((id) => id !== 0)) return undefined;
  const where = rows.isBrat ? 'in a note: "#1<TAB>AnnotatorNotes T1<TAB>…"' : `in the column ${column}`;
  return problem(`No row here has a ${column}. Give each one's ${column} ${where}.`);
}
