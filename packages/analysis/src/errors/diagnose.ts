import {
  type Annotation,
  answerColumn,
  byName,
  type FurtherSet,
  hasSpans,
  type Outcome,
  outcomes,
  type Reference,
  type ScoringOptions,
  type Source,
} from "@goldrun/scoring";
import { group } from "d3-array";
import { inTextOrder, isMention, type Mention, overlap, textFiller } from "../corpus/corpus.ts";
import type { Finding, Verdict } from "./finding.ts";

type Rule = [Verdict, (gold: Mention, predicted: Mention) => boolean];

/** What makes a missed mention and a false positive that overlaps it one error, the likeliest first. */
function pairingRules(options: ScoringOptions, set: FurtherSet | undefined): Rule[] {
  const sameSpan = (a: Mention, b: Mention): boolean => inTextOrder(a, b) === 0;
  const sameLabel = (a: Mention, b: Mention): boolean =>
    a.label === b.label || set === "geonames" || set === "pluscodes";
  return [
    [wrongAnswer(options, set), (a, b) => sameSpan(a, b) && sameLabel(a, b)],
    ["wrong-label", sameSpan],
    ["wrong-boundary", sameLabel],
  ];
}

/** Gives each miss the first false positive that overlaps and fits it, and returns those. Both are in text order. */
function pairMentions(missed: Finding[], spurious: Finding[], [verdict, fits]: Rule): Finding[] {
  const spanOf = ({ predicted }: Finding): Mention => predicted as Mention;
  const taken: Finding[] = [];
  let near: Finding[] = [];
  let next = 0;
  for (const finding of missed) {
    const gold = finding.gold as Mention;
    while (next < spurious.length && spanOf(spurious[next] as Finding).start < gold.end)
      near.push(spurious[next++] as Finding);
    const other = near.find((one) => overlap(gold, spanOf(one)) && fits(gold, spanOf(one)));
    near = near.filter((one) => one !== other && spanOf(one).end > gold.start);
    if (!other) continue;
    Object.assign(finding, { verdict, predicted: other.predicted });
    taken.push(other);
  }
  return taken;
}

function wrongAnswer(options: ScoringOptions, set: FurtherSet | undefined): Verdict {
  return answerColumn(options) === "class" || set === "classification" ? "wrong-class" : "wrong-code";
}

function diagnoseDocument(document: string, judged: Outcome[], options: ScoringOptions, set?: FurtherSet): Finding[] {
  const verdicts = {
    matched: "correct",
    missed: "missed",
    "false-positive": "spurious",
    wrong: wrongAnswer(options, set),
  } as const;
  const rowOf = ({ gold, predicted }: Finding): Annotation => gold ?? predicted ?? { document };
  const findings = new Set(
    judged
      .map(({ verdict, gold, predicted }): Finding => ({ document, verdict: verdicts[verdict], gold, predicted }))
      .sort((a, b) => inTextOrder(rowOf(a), rowOf(b))),
  );
  const left = (verdict: Verdict): Finding[] =>
    [...findings].filter((one) => one.verdict === verdict && (!hasSpans(options) || isMention(rowOf(one))));
  if (hasSpans(options)) {
    for (const rule of pairingRules(options, set)) {
      for (const taken of pairMentions(left("missed"), left("spurious"), rule)) findings.delete(taken);
    }
  } else if (options.kind === "document-classes") {
    const [[missed, ...moreMissed], [spurious, ...moreSpurious]] = [left("missed"), left("spurious")];
    if (missed && spurious && moreMissed.length + moreSpurious.length === 0) {
      Object.assign(missed, { verdict: "wrong-class", predicted: spurious.predicted });
      findings.delete(spurious);
    }
  }
  return [...findings];
}

/**
 * Names each of the scorer's outcomes, by document and offset. It matches nothing anew: a wrong boundary, label or
 * code is one of the scorer's misses together with one of its false positives.
 */
export function diagnose(reference: Reference, run: Source, set?: FurtherSet): Finding[] {
  const { options, texts } = reference.released;
  const judged = group(outcomes(reference, run, set), ({ gold, predicted }) => (gold ?? predicted)?.document ?? "");
  const withText = textFiller(texts);
  return [...judged]
    .sort(([a], [b]) => byName(a, b))
    .flatMap(([document, some]) => diagnoseDocument(document, some, options, set))
    .map(({ document, verdict, gold, predicted }) => ({
      document,
      verdict,
      gold: gold && withText(gold),
      predicted: predicted && withText(predicted),
    }));
}
