/**
 * How a metric follows from its numbers, once they are summed over documents. A ratio whose denominator is 0 is 0.
 * - `sum`: one number.
 * - `ratio`: a numerator and a denominator. Precision, recall, F1, accuracy, MAP and mean error are all this.
 * - `mean-of-ratios`: several such pairs.
 * - `macro`: a numerator, a denominator and the number of gold items for each class: the mean over those with gold.
 * - `median`, `auc`: not sums at all. They are functions of the distances.
 */
export type Formula = "sum" | "ratio" | "mean-of-ratios" | "macro" | "median" | "auc";

/** A run's primary metric, document by document, in the order of `scoredDocuments`. Plain JSON. */
export interface Tally {
  metric: string;
  formula: Formula;
  /** How many numbers each document has. It is the same for every run on one reference, and 0 for `median` and `auc`. */
  width: number;
  /** Document `d` has the numbers from `d * width`. */
  counts: number[];
  /** For `median` and `auc` only: each document's distances in km, one for each gold mention. */
  distances?: number[][];
}

/** Reads `width` numbers from `at`. */
export type FromSums = (sums: ArrayLike<number>, at?: number) => number;

export function ratio(numerator: number, denominator: number): number {
  return denominator === 0 ? 0 : numerator / denominator;
}

export function isAdditive({ formula }: Pick<Tally, "formula">): boolean {
  return formula !== "median" && formula !== "auc";
}

/** The function from summed vectors to the metric. Get it once, and call it for every sample. */
export function metricFromSums({ formula, width }: Pick<Tally, "formula" | "width">): FromSums {
  if (!isAdditive({ formula }))
    throw new RangeError(`The ${formula} is not a function of sums: use metricFromDistances.`);
  if (formula === "sum") return (sums, at = 0) => sums[at] as number;
  if (formula === "ratio") return (sums, at = 0) => ratio(sums[at] as number, sums[at + 1] as number);
  const step = formula === "macro" ? 3 : 2;
  return (sums, at = 0) => {
    let total = 0;
    let terms = 0;
    for (let term = at; term < at + width; term += step) {
      if (step === 3 && sums[term + 2] === 0) continue;
      total += ratio(sums[term] as number, sums[term + 1] as number);
      terms++;
    }
    return ratio(total, terms);
  };
}

const LOG_OF_GREATEST_ERROR = Math.log(20039);

/** The median or `auc` of any gathering of documents' distances, in any order. */
export function metricFromDistances({ formula }: Pick<Tally, "formula">, distances: ArrayLike<number>): number {
  const { length } = distances;
  if (length === 0) return 0;
  const sorted = Float64Array.from(distances).sort();
  if (formula === "median") return ((sorted[(length - 1) >> 1] as number) + (sorted[length >> 1] as number)) / 2;
  const logs = sorted.map(Math.log1p);
  const sum = logs.reduce((total, value) => total + value);
  return aucOfLogs(length, sum, logs[0] as number, logs[length - 1] as number);
}

/** `auc` from the number of distances, and from the sum, the least and the greatest of their `log1p`. */
export function aucOfLogs(count: number, sum: number, least: number, greatest: number): number {
  if (count <= 1) return sum / LOG_OF_GREATEST_ERROR;
  return (sum - (least + greatest) / 2) / (LOG_OF_GREATEST_ERROR * (count - 1));
}

/** The metric over any documents, each of any run's tally and as often as it is listed. Plain, and slow for many samples. */
export function metricOfDocuments(picks: readonly { tally: Tally; document: number }[]): number {
  const [first] = picks;
  if (!first) return 0;
  if (!isAdditive(first.tally)) {
    return metricFromDistances(
      first.tally,
      picks.flatMap(({ tally, document }) => tally.distances?.[document] ?? []),
    );
  }
  const sums = Array.from({ length: first.tally.width }, (_, column) =>
    picks.reduce((sum, { tally, document }) => sum + (tally.counts[document * tally.width + column] as number), 0),
  );
  return metricFromSums(first.tally)(sums);
}
