import { lowerIsBetter, type Tally } from "@goldrun/scoring";
import { intervals } from "./bootstrap.ts";
import { holm } from "./holm.ts";
import { randomise } from "./randomise.ts";
import { scoreOf } from "./tallies.ts";

export const significanceLevel = 0.05;

export interface Contender {
  /** Unique among those compared, such as a run's id. */
  name: string;
  tally: Tally;
  /** False for a baseline or an unofficial run: it gets an interval, and is in no pair and no range of ranks. */
  ranked?: boolean;
}

export interface ComparedRun {
  name: string;
  score: number;
  interval: [number, number];
  rankRange: [number, number] | null;
}

export interface ComparedPair {
  a: string;
  b: string;
  /** a − b */
  difference: number;
  p: number;
  pHolm: number;
}

export interface Comparison {
  metric: string;
  /** In the order given. */
  runs: ComparedRun[];
  pairs: ComparedPair[];
  trials: number;
  /** Every way to swap was tried. */
  exact: boolean;
}

/** Intervals, tests of every pair and ranges of ranks, for runs that were scored against one reference. */
export function compareRuns(contenders: Contender[]): Comparison {
  const tallies = contenders.map(({ tally }) => tally);
  const metric = tallies[0]?.metric ?? "";
  const bounds = intervals(tallies);
  const runs = contenders.map(({ name, tally, ranked = true }, index): ComparedRun => {
    return { name, score: scoreOf(tally), interval: bounds[index] ?? [0, 0], rankRange: ranked ? [1, 0] : null };
  });
  const ranked = runs.filter((run) => run.rankRange);
  const { pairs: tested, trials, exact } = randomise(tallies.filter((_, index) => runs[index]?.rankRange));
  const corrected = holm(tested.map(({ p }) => p));
  const ranges = ranked.map((): [number, number] => [1, ranked.length]);
  const pairs = tested.map(({ a, b, p }, index): ComparedPair => {
    const [one, other] = [ranked[a], ranked[b]] as [ComparedRun, ComparedRun];
    const [difference, pHolm] = [one.score - other.score, corrected[index] ?? 1];
    if (pHolm < significanceLevel) {
      const [better, worse] = difference < 0 === lowerIsBetter(metric) ? [a, b] : [b, a];
      (ranges[better] as [number, number])[1] -= 1;
      (ranges[worse] as [number, number])[0] += 1;
    }
    return { a: one.name, b: other.name, difference, p, pHolm };
  });
  for (const [index, run] of ranked.entries()) run.rankRange = ranges[index] ?? null;
  return { metric, runs, pairs, trials, exact };
}

/** The pair of these two runs, turned so that `a` is the first. */
export function pairOf({ pairs }: Comparison, a: string, b: string): ComparedPair | undefined {
  const pair = pairs.find((one) => (one.a === a && one.b === b) || (one.a === b && one.b === a));
  return pair && { ...pair, a, b, difference: pair.a === a ? pair.difference : -pair.difference };
}
