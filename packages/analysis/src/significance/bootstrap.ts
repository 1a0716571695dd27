import { aucOfLogs, isAdditive, metricFromSums, type Tally } from "@goldrun/scoring";
import { quantile, range } from "d3-array";
import { randomLcg } from "d3-random";
import { logsOf, sortDistances } from "./distances.ts";
import { documentsIn, firstOfAlike, seed } from "./tallies.ts";

export const bootstrapSamples = 10_000;
/** A run's samples take 80 kB. */
const runsAtOnce = 200;

/** How often each document counts in one sample. */
type Weights = Int32Array;

/** Sums every run's counts under one set of weights. Run `r` has the `width` numbers from `r * width`. */
function summer(tallies: Tally[], first: Tally): (weights: Weights) => Float64Array {
  const [documents, stride] = [documentsIn(first), tallies.length * first.width];
  // One more row, of zeros, fills the last group of four.
  const matrix = new Float64Array((documents + 1) * stride);
  tallies.forEach(({ counts, width }, run) => {
    counts.forEach((count, at) => {
      matrix[Math.floor(at / width) * stride + run * width + (at % width)] = count;
    });
  });
  const [sums, rows, factors] = [
    new Float64Array(stride),
    new Int32Array(documents + 3),
    new Float64Array(documents + 3),
  ];
  return (weights) => {
    let used = 0;
    for (let document = 0; document < documents; document++) {
      rows[used] = document * stride;
      factors[used] = weights[document] as number;
      used += Math.min(1, weights[document] as number);
    }
    rows.fill(documents * stride, used, used + 3);
    sums.fill(0);
    for (let at = 0; at < used; at += 4) addFourRows(sums, matrix, rows, factors, at);
    return sums;
  };
}

function addFourRows(
  sums: Float64Array,
  matrix: Float64Array,
  rows: Int32Array,
  factors: Float64Array,
  at: number,
): void {
  const a = rows[at] as number;
  const b = rows[at + 1] as number;
  const c = rows[at + 2] as number;
  const d = rows[at + 3] as number;
  const ofA = factors[at] as number;
  const ofB = factors[at + 1] as number;
  const ofC = factors[at + 2] as number;
  const ofD = factors[at + 3] as number;
  for (let column = 0, { length } = sums; column < length; column++) {
    (sums[column] as number) +=
      ofA * (matrix[a + column] as number) +
      ofB * (matrix[b + column] as number) +
      (ofC * (matrix[c + column] as number) + ofD * (matrix[d + column] as number));
  }
}

function weightedMedian(tally: Tally): (weights: Weights) => number {
  const { km, documents } = sortDistances(tally);
  const middle = km.length >> 1;
  const [sizes, lower] = [new Int32Array(documentsIn(tally)), new Int32Array(documentsIn(tally))];
  documents.forEach((document, at) => {
    (sizes[document] as number) += 1;
    if (at < middle) (lower[document] as number) += 1;
  });
  return (weights) => {
    // `passed` is the weight of the distances before `at`. A sample's median is a short walk from the run's own.
    let [count, passed, at] = [0, 0, middle];
    for (let document = 0; document < sizes.length; document++) {
      count += (sizes[document] as number) * (weights[document] as number);
      passed += (lower[document] as number) * (weights[document] as number);
    }
    if (count === 0) return 0;
    while (passed > (count - 1) >> 1) passed -= weights[documents[--at] as number] as number;
    while (passed <= (count - 1) >> 1) passed += weights[documents[at++] as number] as number;
    const first = km[at - 1] as number;
    while (passed <= count >> 1) passed += weights[documents[at++] as number] as number;
    return (first + (km[at - 1] as number)) / 2;
  };
}

function weightedAuc(tally: Tally): (weights: Weights) => number {
  const { counts, sums, least, greatest } = logsOf(tally);
  return (weights) => {
    let [count, sum, first, last] = [0, 0, Infinity, -Infinity];
    for (let document = 0; document < weights.length; document++) {
      const times = weights[document] as number;
      count += times * (counts[document] as number);
      sum += times * (sums[document] as number);
      if ((least[document] as number) < first && times > 0) first = least[document] as number;
      if ((greatest[document] as number) > last && times > 0) last = greatest[document] as number;
    }
    return aucOfLogs(count, sum, first, last);
  };
}

/** Each run's metric, with each document counted as often as `weights` says. `metricOfDocuments` is its slow twin. */
export function scorer(tallies: Tally[], first: Tally): (weights: Weights) => number[] {
  if (!isAdditive(first)) {
    const runs = tallies.map(first.formula === "median" ? weightedMedian : weightedAuc);
    return (weights) => runs.map((run) => run(weights));
  }
  const [sum, metric] = [summer(tallies, first), metricFromSums(first)];
  return (weights) => {
    const sums = sum(weights);
    return tallies.map((_, run) => metric(sums, run * first.width));
  };
}

/** 95% percentile bootstrap intervals. Each sample is drawn once, so a run's interval does not depend on the others. */
export function intervals(tallies: Tally[]): [number, number][] {
  const first = firstOfAlike(tallies);
  if (!first) return [];
  return range(0, tallies.length, runsAtOnce).flatMap((from) =>
    bootstrap(tallies.slice(from, from + runsAtOnce), first),
  );
}

function bootstrap(tallies: Tally[], first: Tally): [number, number][] {
  const [score, random, weights] = [scorer(tallies, first), randomLcg(seed), new Int32Array(documentsIn(first))];
  const samples = tallies.map(() => new Float64Array(bootstrapSamples));
  for (let sample = 0; sample < bootstrapSamples; sample++) {
    weights.fill(0);
    for (let draw = 0; draw < weights.length; draw++) (weights[Math.floor(random() * weights.length)] as number)++;
    const values = score(weights);
    for (let run = 0; run < values.length; run++) (samples[run] as Float64Array)[sample] = values[run] as number;
  }
  return samples.map((values) => [quantile(values, 0.025) ?? 0, quantile(values, 0.975) ?? 0]);
}
