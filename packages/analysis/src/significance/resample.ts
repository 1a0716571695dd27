import { isAdditive, metricFromSums, ratio, type Tally } from "@goldrun/scoring";
import { quantile, range } from "d3-array";
import { randomLcg } from "d3-random";
import { type Distances, resampledDistances } from "./distances.ts";

const seed = 0.4212687683098008;
export const bootstrapSamples = 10_000;
/** A run's samples take 80 kB. */
const runsAtOnce = 200;

/** How often each document counts in one sample, or whether it is swapped. */
type Weights = Int32Array;

const documentsIn = (tally: Tally): number => tally.distances?.length ?? tally.counts.length / tally.width;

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

function scorer(tallies: Tally[], first: Tally): (weights: Weights) => number[] {
  if (!isAdditive(first)) {
    const runs = tallies.map(resampledDistances);
    return (weights) => runs.map((run) => run.weighted(weights));
  }
  const [sum, metric] = [summer(tallies, first), metricFromSums(first)];
  return (weights) => {
    const sums = sum(weights);
    return tallies.map((_, run) => metric(sums, run * first.width));
  };
}

function checked(tallies: Tally[]): Tally | undefined {
  const [first] = tallies;
  const unlike = (tally: Tally): boolean =>
    tally.metric !== first?.metric || tally.width !== first.width || documentsIn(tally) !== documentsIn(first);
  if (tallies.some(unlike)) throw new RangeError("Only runs that were scored against one reference can be compared.");
  return first;
}

export function scores(tallies: Tally[]): number[] {
  const first = checked(tallies);
  return first ? scorer(tallies, first)(new Int32Array(documentsIn(first)).fill(1)) : [];
}

/** 95% percentile bootstrap intervals. Each sample is drawn once, so a run's interval does not depend on the others. */
export function intervals(tallies: Tally[]): [number, number][] {
  const first = checked(tallies);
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
  return samples.map((values) => {
    return [quantile(values, 0.025) ?? 0, quantile(values, 0.975) ?? 0];
  });
}

/** Adds 1 to `hits` for each pair whose scores, once these documents are swapped, are at least `gaps` apart. */
type Trial = (swapped: Weights, gaps: Float64Array, hits: Int32Array) => void;

/** The usual case, with 500 million steps for 100 runs, so it has a loop of its own. */
function countRatioHits(totals: Float64Array, sums: Float64Array, gaps: Float64Array, hits: Int32Array): void {
  for (let a = 0, pair = 0, { length } = totals; a < length; a += 2) {
    const givenOver = sums[a] as number;
    const givenUnder = sums[a + 1] as number;
    const totalOver = totals[a] as number;
    const totalUnder = totals[a + 1] as number;
    for (let b = a + 2; b < length; b += 2, pair++) {
      const over = (sums[b] as number) - givenOver;
      const under = (sums[b + 1] as number) - givenUnder;
      const gap =
        ratio(totalOver + over, totalUnder + under) -
        ratio((totals[b] as number) - over, (totals[b + 1] as number) - under);
      (hits[pair] as number) += +(Math.abs(gap) >= (gaps[pair] as number));
    }
  }
}

function trialOf(tallies: Tally[], first: Tally, pairs: [number, number][]): Trial {
  const byPair =
    (gapOf: (a: number, b: number) => number) =>
    (gaps: Float64Array, hits: Int32Array): void => {
      for (let pair = 0; pair < pairs.length; pair++) {
        const runs = pairs[pair] as [number, number];
        const gap = gaps[pair] as number;
        if (gap <= 0 || Math.abs(gapOf(runs[0], runs[1])) >= gap) (hits[pair] as number)++;
      }
    };
  if (!isAdditive(first)) {
    const runs = tallies.map(resampledDistances);
    const count = byPair((a, b) => {
      const [one, other] = [runs[a] as Distances, runs[b] as Distances];
      return one.mixedWith(other) - other.mixedWith(one);
    });
    return (swapped, gaps, hits) => {
      for (const run of runs) run.split(swapped);
      count(gaps, hits);
    };
  }
  const sum = summer(tallies, first);
  const totals = sum(new Int32Array(documentsIn(first)).fill(1)).slice();
  if (first.formula === "ratio") return (swapped, gaps, hits) => countRatioHits(totals, sum(swapped), gaps, hits);
  const { width } = first;
  const [metric, both] = [metricFromSums(first), new Float64Array(2 * width)];
  return (swapped, gaps, hits) => {
    const sums = sum(swapped);
    byPair((a, b) => {
      for (let column = 0; column < width; column++) {
        const gained = (sums[b * width + column] as number) - (sums[a * width + column] as number);
        both[column] = (totals[a * width + column] as number) + gained;
        both[width + column] = (totals[b * width + column] as number) - gained;
      }
      return metric(both, 0) - metric(both, width);
    })(gaps, hits);
  };
}

export interface Randomisation {
  /** Every pair of indexes with `a` before `b`. */
  pairs: { a: number; b: number; p: number }[];
  trials: number;
  exact: boolean;
}

/** Two-sided approximate randomisation of every pair. Each swap is drawn once, and serves all pairs. */
export function randomise(tallies: Tally[]): Randomisation {
  const first = checked(tallies);
  const pairs = tallies.flatMap((_, a) => tallies.slice(a + 1).map((_, step): [number, number] => [a, a + 1 + step]));
  if (!first || pairs.length === 0) return { pairs: [], trials: 0, exact: false };
  const swapped = new Int32Array(documentsIn(first));
  const wanted = Math.max(10_000, 20 * pairs.length);
  const exact = 2 ** swapped.length <= wanted;
  const trials = exact ? 2 ** swapped.length : wanted;
  const observed = scores(tallies);
  // A swap that gives the same gap by another route must count, whatever the rounding.
  const gaps = Float64Array.from(pairs, ([a, b]) => {
    const [ofA = 0, ofB = 0] = [observed[a], observed[b]];
    return Math.abs(ofA - ofB) - 1e-12 * Math.max(1, Math.abs(ofA), Math.abs(ofB));
  });
  const [trial, random, hits] = [trialOf(tallies, first, pairs), randomLcg(seed), new Int32Array(pairs.length)];
  for (let way = 0; way < trials; way++) {
    for (let document = 0; document < swapped.length; document++) {
      swapped[document] = exact ? (way >> document) & 1 : Math.floor(random() * 2);
    }
    trial(swapped, gaps, hits);
  }
  const pOf = (count = 0): number => (exact ? count / trials : (count + 1) / (trials + 1));
  return { pairs: pairs.map(([a, b], pair) => ({ a, b, p: pOf(hits[pair]) })), trials, exact };
}
