import type { Tally } from "@goldrun/scoring";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { swappedDifferences } from "./swapped-differences.ts";
import { Swaps } from "./swaps.ts";
import { documentsIn, firstOfAlike, scoreOf, seed } from "./tallies.ts";

const leastTrials = 10_000;

export interface Randomisation {
  /** Every pair of indexes with `a` before `b`. */
  pairs: { a: number; b: number; p: number }[];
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
      return { a, b, gap, hits: 0 };
    }),
  );
  const documents = documentsIn(first);
  const wanted = Math.max(leastTrials, 20 * pairs.length);
  const exact = 2 ** documents <= wanted;
  const trials = exact ? 2 ** documents : wanted;
  // A batch keeps each run's sums for each trial, in 128 MB at most.
  const batch = Math.min(2000, Math.ceil(2 ** 24 / (tallies.length * first.width)));
  const [differencesUnder, random] = [swappedDifferences(tallies, first), randomLcg(seed)];

  for (let done = 0; done < trials; done += batch) {
    const swaps = new Swaps(Math.min(batch, trials - done), documents, (trial, document) =>
      exact ? ((done + trial) >> document) & 1 : Math.floor(random() * 2),
    );
    const differencesOf = differencesUnder(swaps);
    for (const pair of pairs) {
      pair.hits += pair.gap > 0 ? countHits(differencesOf(pair.a, pair.b, pair.gap), pair.gap) : swaps.trials;
    }
  }
  const pOf = (hits: number): number => (exact ? hits / trials : (hits + 1) / (trials + 1));
  return { pairs: pairs.map(({ a, b, hits }) => ({ a, b, p: pOf(hits) })), trials, exact };
}
