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
import { inTextOrder, isMention, overlap, withTexts } from "../corpus/corpus.ts";
import type { Finding, Verdict } from "./finding.ts";

type Rule = [Verdict, (gold: Annotation, predicted: Annotation) => boolean];

/** What makes a missed item and a false positive one error, the likeliest first. */
function pairingRules(options: ScoringOptions, set: FurtherSet | undefined): Rule[] {
  const sameSpan = (a: Annotation, b: Annotation): boolean => isMention(a) && inTextOrder(a, b) === 0;
  const sameLabel = (a: Annotation, b: Annotation): boolean =>
    a.label === b.label || set === "geonames" || set === "pluscodes";
  return [
    [wrongAnswer(options, set), (a, b) => sameSpan(a, b) && sameLabel(a, b)],
    ["wrong-label", sameSpan],
    ["wrong-boundary", (a, b) => isMention(a) && isMention(b) && overlap(a, b) && sameLabel(a, b)],
  ];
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
  const findings = judged.map(
    ({ verdict, gold, predicted }): Finding => ({ document, verdict: verdicts[verdict], gold, predicted }),
  );
  const missed = findings.filter(({ verdict }) => verdict === "missed");
  const spurious = new Set(findings.filter(({ verdict }) => verdict === "spurious"));
  const swapsClass = options.kind === "document-classes" && missed.length === 1 && spurious.size === 1;
  const rules: Rule[] = hasSpans(options) ? pairingRules(options, set) : [["wrong-class", () => swapsClass]];
  for (const [verdict, fits] of rules) {
    for (const finding of missed) {
      if (finding.verdict !== "missed") continue;
      for (const other of spurious) {
        if (!fits(finding.gold as Annotation, other.predicted as Annotation)) continue;
        Object.assign(finding, { verdict, predicted: other.predicted });
        spurious.delete(other);
        break;
      }
    }
  }
  const rowOf = ({ gold, predicted }: Finding): Annotation => gold ?? predicted ?? { document };
  return findings
    .filter((one) => one.verdict !== "spurious" || spurious.has(one))
    .sort((a, b) => inTextOrder(rowOf(a), rowOf(b)));
}

/**
 * Names each of the scorer's outcomes, by document and offset. It matches nothing anew: a wrong boundary, label or
 * code is one of the scorer's misses together with one of its false positives.
 */
export function diagnose(reference: Reference, run: Source, set?: FurtherSet): Finding[] {
  const { options, texts } = reference.released;
  const judged = group(outcomes(reference, run, set), ({ gold, predicted }) => (gold ?? predicted)?.document ?? "");
  const withText = (row: Annotation | undefined): Annotation | undefined => row && withTexts([row], texts)[0];
  return [...judged]
    .sort(([a], [b]) => byName(a, b))
    .flatMap(([document, some]) => diagnoseDocument(document, some, options, set))
    .map((finding) => ({ ...finding, gold: withText(finding.gold), predicted: withText(finding.predicted) }));
}
