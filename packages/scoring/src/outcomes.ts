import { codeKey, plusCodeArea } from "./identity/codes.ts";
import { distinctItems, rowsWhere } from "./identity/items.ts";
import { keyRows, ownNumbering } from "./identity/keys.ts";
import { defaultLimits, type Limits } from "./limits.ts";
import { type AnswerJudgement, type FurtherSet, judge } from "./matching/judge.ts";
import type { SetMatch } from "./matching/match.ts";
import { answersOf } from "./matching/select.ts";
import { answerColumn, findsMentions, hasSpans, type ScoringOptions } from "./options/options.ts";
import { readingInput } from "./problems.ts";
import { annotationsOf } from "./reading/annotations.ts";
import { shapeOf } from "./reading/columns.ts";
import { readRows } from "./reading/read-rows.ts";
import type { Rows } from "./reading/rows.ts";
import type { Reference } from "./reference.ts";
import type { Annotation, Source } from "./values.ts";

/** How the matcher judged one gold item, one prediction, or the two together. */
export interface Outcome {
  /** An answer to a given mention is `matched`, `wrong` or, if there is none, `missed`. Sets have no `wrong`. */
  verdict: "matched" | "missed" | "false-positive" | "wrong";
  gold?: Annotation;
  /** It has no offsets if they were bad. */
  predicted?: Annotation;
  /** Where the right answer stands among a given mention's candidates, from 1. */
  rank?: number;
  distanceKm?: number;
}

type AnnotationAt = (row: number) => Annotation;

function readRun(run: Source, options: ScoringOptions, limits: Limits): Rows {
  return readRows(run, shapeOf(options), limits, true).rows;
}

/**
 * Each scored gold item, then each false positive, by document. An end-to-end task gives its mentions, or the `set`
 * that is asked for. Throws `UnusableInput` if the run cannot be read.
 */
export function outcomes(reference: Reference, run: Source, set?: FurtherSet): Outcome[] {
  const { options, limits } = reference.released;
  const judgement = readingInput("run", () => judge(reference, readRun(run, options, limits)));
  const ofGold = annotationsOf(judgement.gold.keys.rows, options);
  const ofRun = annotationsOf(judgement.run.keys.rows, options);
  if ("answers" in judgement) return answerOutcomes(judgement, ofGold, ofRun);
  return setOutcomes(judgement.furtherSets.find(([name]) => name === set)?.[1] ?? judgement.match, ofGold, ofRun);
}

function setOutcomes({ gold, run, partners }: SetMatch, ofGold: AnnotationAt, ofRun: AnnotationAt): Outcome[] {
  const all = Array.from(gold.rows, (row): Outcome => ({ verdict: "missed", gold: ofGold(row) }));
  for (const [position, partner] of partners.entries()) {
    const predicted = ofRun(run.rows[position] as number);
    if (partner >= 0) all[partner] = { ...all[partner], verdict: "matched", predicted };
    else all.push({ verdict: "false-positive", predicted });
  }
  return all;
}

function answerOutcomes(
  { gold, answers, distances }: AnswerJudgement,
  ofGold: AnnotationAt,
  ofRun: AnnotationAt,
): Outcome[] {
  return Array.from(gold.items.rows, (row, position) => {
    const answer = answers.answers[position] as number;
    const rank = answers.ranks[position] as number;
    return {
      verdict: answer < 0 ? "missed" : rank === 1 ? "matched" : "wrong",
      gold: ofGold(row),
      ...(answer >= 0 && { predicted: ofRun(answer) }),
      ...(rank > 0 && { rank }),
      ...(distances && { distanceKm: distances[position] }),
    };
  });
}

export interface Prediction {
  /** Equal in two runs just when they predict the same item. */
  key: string;
  /** The same less the answer: the mention, the given span or the document. */
  subject: string;
  annotation: Annotation;
}

/**
 * A run's distinct items in every document, in the file's order, less dropped labels, bad offsets and candidates
 * after the first. Throws `UnusableInput` if the run cannot be read.
 */
export function predictions(options: ScoringOptions, run: Source, limits: Limits = defaultLimits): Prediction[] {
  const keys = readingInput("run", () => {
    const read = readRun(run, options, limits);
    return keyRows(read, options, ownNumbering());
  });
  const answers = answersOf(keys, options, "run");
  const firsts = distinctItems(answers.rows, answers.identity).rows;
  const valid = rowsWhere(firsts, (row) => !hasSpans(options) || keys.rows.hasSpan(row)).sort();
  return Array.from(valid, annotationsOf(keys.rows, options)).map((annotation) => {
    const { document, label = "", start, end } = annotation;
    const span = hasSpans(options) ? [start, end] : [];
    const subject = [document, ...span, ...(findsMentions(options) ? [label.toUpperCase()] : [])].join("\t");
    return { key: [subject, ...answerKey(annotation, options)].join("\t"), subject, annotation };
  });
}

function answerKey(annotation: Annotation, options: ScoringOptions): string[] {
  const { code = "", source = "", class: classed = "" } = annotation;
  const isPlusCode = options.endToEnd ? source.toUpperCase() === "PC" : options.places === "pluscodes";
  const answers = { code: isPlusCode ? plusCodeArea(code) : codeKey(code), class: classed.toUpperCase() };
  if (options.endToEnd) return [source.toUpperCase(), answers.code, answers.class];
  const column = answerColumn(options);
  return column ? [answers[column]] : [];
}
