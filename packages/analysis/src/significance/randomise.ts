import type { Tally } from "@goldrun/scoring";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { swappedDifferences } from "./swapped-differences.ts";
import { Swaps } from "./swaps.ts";
import { documentsIn, firstOfAlike, scoreOf, seed } from "./tallies.ts";

export const leastTrials = 10_000;
/**
 * Past the least trials, a pair stops once it has this many hits: its p is then known to about a tenth, and more trials
 * serve only smaller ones. The rule is fixed ahead and looks at no other pair, so (hits + 1) / (trials + 1) stays valid.
 */
export const enoughHits = 100;

export interface Randomisation {
  /** Every pair of indexes with `a` before `b`. */
  pairs: { a: number; b: number; p: number }[];
  /** The most that a pair gets. */
  trials: number;
  exact: boolean;
}

function countHits(differences: Float64Array, gap: number): number {
  let hits = 0;
  for (let trial = 0; trial < differences.length; trial++) hits += +(Math.abs(differences[trial] as number) >= gap);
  return hits;
}

/** Two-sided approximate randomisation of every pair. Each swap is drawn once, and serves all pairs. */
export function randomise(tallies: Tally[]): Randomisation {
  const first = firstOfAlike(tallies);
  if (!first || tallies.length < 2) return { pairs: [], trials: 0, exact: false };
  const scores = tallies.map(scoreOf);
  const pairs = scores.flatMap((ofA, a) =>
    range(a + 1, scores.length).map((b) => {
      const ofB = scores[b] as number;
      // A swap that gives the same gap by another route must count, whatever the rounding.
      const gap = Math.abs(ofA - ofB) - 1e-12 * Math.max(1, Math.abs(ofA), Math.abs(ofB));
      return { a, b, gap, hits: 0, trials: 0 };
    }),
  );
  const documents = documentsIn(first);
  const wanted = Math.max(leastTrials, 20 * pairs.length);
  const exact = 2 ** documents <= wanted;
  const trials = exact ? 2 ** documents : wanted;
  // A batch keeps each run's sums for each trial, in 128 MB at most.
  const batch = Math.min(2000, Math.ceil(2 ** 24 / (tallies.length * first.width)));
  const [differencesUnder, random] = [swappedDifferences(tallies, first), randomLcg(seed)];

  // With no gap every trial is a hit, and p is 1.
  let open = pairs.filter(({ gap }) => gap > 0);
  for (let done = 0; done < trials && open.length > 0; done += batch) {
    const swaps = new Swaps(Math.min(batch, trials - done), documents, (trial, document) =>
      exact ? ((done + trial) >> document) & 1 : Math.floor(random() * 2),
    );
    const differencesOf = differencesUnder(swaps);
    for (const pair of open) {
      pair.hits += countHits(differencesOf(pair.a, pair.b, pair.gap), pair.gap);
      pair.trials += swaps.trials;
    }
    if (!exact) open = open.filter((pair) => pair.trials < leastTrials || pair.hits < enoughHits);
  }
  const pOf = ({ gap, hits, trials }: (typeof pairs)[number]): number =>
    exact && gap > 0 ? hits / trials : (hits + 1) / (trials + 1);
  return { pairs: pairs.map((pair) => ({ a: pair.a, b: pair.b, p: pOf(pair) })), trials, exact };
}
