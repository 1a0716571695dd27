import type { AnswerMatch } from "../matching/match.ts";
import type { Side } from "../matching/select.ts";
import { candidateRanks } from "../options/metric-names.ts";
import { Counter, type Measures, type Part, ratioOf, sumOf } from "./measures.ts";
import { FN, FP, labelCounter, TP } from "./set-measures.ts";

export function accuracyMeasures(correct: Part, total: Part): Measures {
  return { accuracy: ratioOf(correct, total), correct: sumOf(correct), total: sumOf(total) };
}

/** Accuracy over the gold items, or over those that are `members`. Each has a rank, which is 1 where it is right. */
export function rankMeasures(
  gold: Side,
  ranks: ArrayLike<number>,
  hasCandidates: boolean,
  members?: Uint8Array,
): Measures {
  const TOTAL = candidateRanks.length;
  const counter = new Counter(TOTAL + 1, (add) => {
    for (let position = 0; position < ranks.length; position++) {
      if (members && !members[position]) continue;
      const document = gold.keys.document[gold.items.rows[position] as number] as number;
      const rank = ranks[position] as number;
      add(document, TOTAL, 1);
      for (const [column, most] of candidateRanks.entries()) if (rank >= 1 && rank <= most) add(document, column, 1);
    }
  });
  const atRanks = candidateRanks.map((most, column) => [
    `accuracy_at_${most}`,
    ratioOf(counter.part(column), counter.part(TOTAL)),
  ]);
  return {
    ...accuracyMeasures(counter.part(0), counter.part(TOTAL)),
    ...(hasCandidates && Object.fromEntries(atRanks)),
  };
}

/** Counts answers by class, where a wrong one is also a false positive of the class given, or else by the gold's label. */
export function answerCounter(
  gold: Side,
  run: Side,
  match: AnswerMatch,
  labels: string[],
  by: "class" | "label",
): Counter {
  return labelCounter(labels, (add) => {
    for (const [position, row] of gold.items.rows.entries()) {
      const document = gold.keys.document[row] as number;
      const answer = match.answers[position] as number;
      const isRight = match.ranks[position] === 1;
      add(document, gold.keys[by][row] as number, isRight ? TP : FN);
      if (by === "class" && !isRight && answer >= 0) add(document, run.keys.class[answer] as number, FP);
    }
  });
}

export function distanceMeasures(gold: Side, distances: Float64Array): Measures {
  const documents = gold.items.rows.map((row) => gold.keys.document[row] as number);
  const [KM, NEAR, TOTAL] = [0, 1, 2];
  const counter = new Counter(3, (add) => {
    for (const [position, km] of distances.entries()) {
      const document = documents[position] as number;
      add(document, KM, km);
      add(document, NEAR, km <= 161 ? 1 : 0);
      add(document, TOTAL, 1);
    }
  });
  return {
    mean_error_km: ratioOf(counter.part(KM), counter.part(TOTAL)),
    median_error_km: { formula: "median", documents, distances },
    accuracy_at_161km: ratioOf(counter.part(NEAR), counter.part(TOTAL)),
    auc: { formula: "auc", documents, distances },
  };
}
