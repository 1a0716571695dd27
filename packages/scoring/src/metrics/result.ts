import type { AnswerJudgement, SetJudgement } from "../matching/judge.ts";
import { splitMetric } from "../options/metric-names.ts";
import type { Reference } from "../reference.ts";
import type { Result } from "../values.ts";
import { accuracyMeasures, answerCounter, distanceMeasures, rankMeasures } from "./answer-measures.ts";
import { type Counter, type Measure, type Measures, ratioOf, tallyOf, valueOfMeasure } from "./measures.ts";
import {
  FN,
  f1Parts,
  macroF1,
  meanAveragePrecision,
  microMeasures,
  overlapMeasures,
  setCounter,
  TP,
  wholeSetCounter,
} from "./set-measures.ts";
import type { Tally } from "./tally.ts";

/** Every metric of one run. */
export interface Measured {
  metrics: Measures;
  labels: Record<string, Measures>;
  slices: Record<string, Measures>;
  dropped: { gold: number; run: number };
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

function byLabel(labels: string[], measure: (label: number) => Measures): Record<string, Measures> {
  return Object.fromEntries(labels.map((name, index) => [name, measure(index + 1)]));
}

export function measure(reference: Reference, judgement: SetJudgement | AnswerJudgement): Measured {
  const { gold, run } = judgement;
  const isOfAnswers = "answers" in judgement;
  const ranks = isOfAnswers ? judgement.answers.ranks : judgement.match.found;
  return {
    ...(isOfAnswers ? measureAnswers(reference, judgement) : measureSets(reference, judgement)),
    slices: mapValues(reference.gold.slices, (members) => rankMeasures(gold, ranks, isOfAnswers, members)),
    dropped: { gold: gold.dropped, run: run.dropped },
  };
}

function measureSets(reference: Reference, judgement: SetJudgement): Pick<Measured, "metrics" | "labels"> {
  const { gold, run, match, furtherSets } = judgement;
  const { kind, labels, endToEnd } = reference.released.options;
  const documents = reference.scoredDocuments.length;
  const by = kind === "document-classes" ? "class" : "label";
  const counter = setCounter(match, labels, gold.keys[by], run.keys[by]);
  const everyLabel = [...labels.keys(), labels.length];
  const micro = microMeasures(counter, everyLabel);

  const metrics = (): Measures => {
    if (endToEnd) {
      const parts = [["ner", f1Parts(counter, everyLabel)] as const];
      const sets = [...parts, ...furtherSets.map(([set, one]) => [set, f1Parts(setCounter(one))] as const)];
      return {
        ...Object.fromEntries(sets.map(([set, pair]) => [`${set}_f1`, ratioOf(...pair)])),
        average_f1: { formula: "mean-of-ratios", parts: sets.flatMap(([, pair]) => pair) },
      };
    }
    if (kind === "mentions") return { ...micro, ...overlapMeasures(gold, run) };
    if (kind === "ranked-codes") return { map: meanAveragePrecision(gold, run, match, documents), ...micro };
    if (kind !== "document-classes") return micro;
    const whole = wholeSetCounter(counter, documents);
    return { ...accuracyMeasures(whole.part(0), whole.part(1)), macro_f1: macroF1(counter, labels), ...micro };
  };
  return { metrics: metrics(), labels: byLabel(labels, (label) => microMeasures(counter, [label])) };
}

function measureAnswers({ released }: Reference, judgement: AnswerJudgement): Pick<Measured, "metrics" | "labels"> {
  const { gold, run, answers, distances } = judgement;
  const { kind, labels } = released.options;
  const counter: Counter = answerCounter(gold, run, answers, labels, kind === "given-classes" ? "class" : "label");
  return {
    metrics: { ...rankMeasures(gold, answers.ranks, true), ...(distances && distanceMeasures(gold, distances)) },
    labels: byLabel(labels, (label) => ({
      ...accuracyMeasures(counter.part(3 * label + TP), counter.part(3 * label + TP, 3 * label + FN)),
      ...(kind === "given-classes" && microMeasures(counter, [label])),
    })),
  };
}

export function resultOf({ released: { options, gazetteer } }: Reference, measured: Measured): Result {
  const values = (measures: Measures): Record<string, number> => mapValues(measures, valueOfMeasure);
  const { metrics, labels, slices, dropped } = measured;
  return {
    primary: options.primary,
    metrics: values(metrics),
    ...(options.labels.length > 0 && { labels: mapValues(labels, values) }),
    ...(Object.keys(slices).length > 0 && { slices: mapValues(slices, values) }),
    ...(gazetteer && options.outsideGazetteer !== "keep" && { dropped }),
  };
}

export function primaryTally({ released, scoredDocuments }: Reference, measured: Measured): Tally {
  const { primary } = released.options;
  const { label, metric } = splitMetric(primary);
  const measures = label === undefined ? measured.metrics : measured.labels[label];
  return tallyOf(primary, measures?.[metric] as Measure, scoredDocuments.length);
}
