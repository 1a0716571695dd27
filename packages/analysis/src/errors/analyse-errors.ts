import {
  type Annotation,
  answerColumn,
  codeParts,
  type FurtherSet,
  givesMentions,
  hasSpans,
  type Reference,
  ratio,
  type Source,
} from "@goldrun/scoring";
import { group } from "d3-array";
import { mentionForm } from "../corpus/corpus.ts";
import { commonest } from "../counting.ts";
import { diagnose } from "./diagnose.ts";
import { answerOf, type Finding, type Verdict, verdictNames } from "./finding.ts";

/** Results on a part of the items. Where mentions are given, `recall` is the accuracy. */
export interface Breakdown {
  name: string;
  gold: number;
  predicted: number;
  correct: number;
  precision: number;
  recall: number;
}

export interface ErrorSummary {
  /** Mentions are given, so nothing is spurious and there is no precision. */
  given: boolean;
  counts: Record<Verdict, number>;
  /** Labels or classes; none where the kind has only codes. `null` is the side that has nothing. */
  confusion: { gold: string | null; predicted: string | null; verdict: Verdict; count: number }[];
  frequent: { verdict: Verdict; gold: string | null; predicted: string | null; count: number }[];
  byLength: Breakdown[];
  /** Empty without training data. */
  bySeen: Breakdown[];
  /** The worst first. */
  documents: { document: string; correct: number; errors: number }[];
}

export interface ErrorAnalysis extends ErrorSummary {
  /** Every gold item and prediction, the correct ones too. */
  findings: Finding[];
}

/** One side of an error in words, with whatever differs from the other side. */
export function sideOf({ verdict }: Pick<Finding, "verdict">, row: Annotation | undefined): string | null {
  if (!row) return null;
  if (row.start === undefined && !row.text) return row.code ?? row.class ?? `${row.label} with bad offsets`;
  const isAnswer = verdict === "wrong-code" || verdict === "wrong-class";
  const detail = isAnswer ? answerOf(row, verdict) : verdict === "wrong-boundary" ? undefined : row.label;
  return `${row.text ?? `${row.start}–${row.end}`}${detail ? ` (${detail})` : ""}`;
}

function breakDown(findings: Finding[], names: string[], partOf: (row: Annotation) => number): Breakdown[] {
  const parts = names.map((name) => ({ name, gold: 0, predicted: 0, correct: 0 }));
  const count = (row: Annotation | undefined, key: "gold" | "predicted" | "correct"): void => {
    const part = row && parts[partOf(row)];
    if (part) part[key] += 1;
  };
  for (const { verdict, gold, predicted } of findings) {
    count(gold, "gold");
    count(verdict === "correct" ? gold : predicted, "predicted");
    if (verdict === "correct") count(gold, "correct");
  }
  return parts
    .filter((part) => part.gold + part.predicted > 0)
    .map((part) => ({
      ...part,
      precision: ratio(part.correct, part.predicted),
      recall: ratio(part.correct, part.gold),
    }));
}

function byLength(findings: Finding[]): Breakdown[] {
  return breakDown(
    findings,
    ["1 word", "2 words", "3 words", "4 or 5 words", "6 words or more", "No text"],
    ({ text }) => (text?.trim() ? ([0, 1, 2, 3, 3][text.trim().split(/\s+/).length - 1] ?? 4) : 5),
  );
}

function bySeen(findings: Finding[], { released: { train, options } }: Reference): Breakdown[] {
  if (!train) return [];
  const formsOf = (row: Annotation): string[] =>
    hasSpans(options) ? [mentionForm(row.text ?? "")].filter(Boolean) : codeParts(row.code ?? row.class ?? "");
  const seen = new Set(train.flatMap(formsOf));
  return breakDown(findings, ["Seen in training", "Unseen", "No text"], (row) =>
    formsOf(row).length === 0 ? 2 : formsOf(row).every((form) => seen.has(form)) ? 0 : 1,
  );
}

function byDocument(findings: Finding[]): ErrorSummary["documents"] {
  const counts = [...group(findings, (one) => one.document)].map(([document, own]) => {
    const correct = own.filter(({ verdict }) => verdict === "correct").length;
    return { document, correct, errors: own.length - correct };
  });
  return counts.sort((a, b) => b.errors - a.errors);
}

/** Where a run went wrong. It holds gold. An end-to-end task gives its mentions, or the `set` that is asked for. */
export function analyseErrors(reference: Reference, run: Source, set?: FurtherSet): ErrorAnalysis {
  const { options } = reference.released;
  const findings = diagnose(reference, run, set);
  const counts = Object.fromEntries(
    Object.keys(verdictNames).map((verdict) => [verdict, 0]),
  ) as ErrorAnalysis["counts"];
  for (const { verdict } of findings) counts[verdict] += 1;

  const tallied = <Key>(keys: Key[], identity: (key: Key) => string): (Key & { count: number })[] =>
    commonest(keys, identity).map(([, same]) => ({ ...(same[0] as Key), count: same.length }));
  const byClass = answerColumn(options) === "class" || set === "classification";
  const hasLabels = byClass || (hasSpans(options) && !givesMentions(options));
  const labelOf = (row: Annotation | undefined): string | null =>
    row ? ((byClass ? row.class : row.label) ?? "none") : null;
  const labelled = findings.map(({ verdict, gold, predicted }) => ({
    verdict,
    gold: labelOf(gold),
    predicted: labelOf(predicted),
  }));
  const errors = findings
    .filter(({ verdict }) => verdict !== "correct")
    .map((one) => ({ verdict: one.verdict, gold: sideOf(one, one.gold), predicted: sideOf(one, one.predicted) }));
  return {
    given: givesMentions(options),
    counts,
    confusion: hasLabels ? tallied(labelled, (one) => JSON.stringify(one)) : [],
    frequent: tallied(errors, (one) => mentionForm(JSON.stringify(one))).slice(0, 100),
    byLength: hasSpans(options) ? byLength(findings) : [],
    bySeen: bySeen(findings, reference),
    documents: byDocument(findings),
    findings,
  };
}
