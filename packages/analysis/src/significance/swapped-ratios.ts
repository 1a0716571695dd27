import { ratio, type Tally } from "@goldrun/scoring";
import { mean, range, sum } from "d3-array";
import type { Differences } from "./swapped-differences.ts";

// F1 and accuracy are the usual case, and pairs that are far apart need every trial. Most of those can be shown to have
// no hit in a whole batch, from how far each run's sums stray from those of the average run.

/** A numerator or a denominator: over all documents, and for each trial over the swapped ones. */
interface Summed {
  total: number;
  given: Float64Array;
  /** The least and the greatest by which `given` exceeds the average run's. */
  least: number;
  greatest: number;
}

type Ratio = [over: Summed, under: Summed];

const noTrials = new Float64Array(0);

function strayOf(given: Float64Array, average: Float64Array): Pick<Summed, "least" | "greatest"> {
  let least = Infinity;
  let greatest = -Infinity;
  for (let trial = 0; trial < given.length; trial++) {
    const stray = (given[trial] as number) - (average[trial] as number);
    if (stray < least) least = stray;
    if (stray > greatest) greatest = stray;
  }
  return { least, greatest };
}

/** No trial of the batch puts `a` further above `b` than this. Counts are never negative. */
function greatestLead([overA, underA]: Ratio, [overB, underB]: Ratio): number {
  const over = overB.greatest - overA.least;
  const under = underB.least - underA.greatest;
  const lead = (overA.total + over) / (underA.total + under) - (overB.total - over) / (underB.total - under);
  // A denominator that could reach 0 has no bound.
  const leastUnder = Math.min(underA.total + under, underB.total - (underB.greatest - underA.least));
  return leastUnder > 1e-6 ? lead + 1e-9 * (1 + Math.abs(lead)) : Infinity;
}

function fill([overA, underA]: Ratio, [overB, underB]: Ratio, differences: Float64Array): void {
  const { total: totalOverA, given: givenOverA } = overA;
  const { total: totalUnderA, given: givenUnderA } = underA;
  const { total: totalOverB, given: givenOverB } = overB;
  const { total: totalUnderB, given: givenUnderB } = underB;
  for (let trial = 0; trial < differences.length; trial++) {
    const over = (givenOverB[trial] as number) - (givenOverA[trial] as number);
    const under = (givenUnderB[trial] as number) - (givenUnderA[trial] as number);
    differences[trial] = ratio(totalOverA + over, totalUnderA + under) - ratio(totalOverB - over, totalUnderB - under);
  }
}

export function swappedRatios(tallies: Tally[]): Differences {
  const averages = range(tallies[0]?.counts.length ?? 0).map((at) => mean(tallies, ({ counts }) => counts[at]) ?? 0);
  const totals = tallies.map(({ counts }) =>
    [0, 1].map((column) => sum(counts, (count, at) => (at % 2 === column ? count : 0))),
  );
  return (swaps) => {
    const differences = new Float64Array(swaps.trials);
    const sumOf = (counts: ArrayLike<number>, column: number): Float64Array =>
      swaps.sum((document) => counts[2 * document + column] as number);
    const ofAverage = [0, 1].map((column) => sumOf(averages, column));
    const runs = tallies.map(({ counts }, run) =>
      ofAverage.map((average, column) => {
        const given = sumOf(counts, column);
        return { total: totals[run]?.[column], given, ...strayOf(given, average) };
      }),
    );
    return (a, b, gap) => {
      const [one, other] = [runs[a], runs[b]] as [Ratio, Ratio];
      if (greatestLead(one, other) < gap && greatestLead(other, one) < gap) return noTrials;
      fill(one, other, differences);
      return differences;
    };
  };
}
