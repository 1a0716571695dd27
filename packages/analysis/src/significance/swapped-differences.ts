import { aucOfLogs, isAdditive, metricFromSums, ratio, type Tally } from "@goldrun/scoring";
import { range, sum } from "d3-array";
import { logsOf } from "./distances.ts";
import { swappedMedians } from "./swapped-medians.ts";
import type { Swaps } from "./swaps.ts";
import { documentsIn } from "./tallies.ts";

/** Fills `differences` with a − b as each trial's swap leaves them. `metricOfDocuments` is the slow twin of each. */
export type Differences = (swaps: Swaps) => (a: number, b: number, differences: Float64Array) => void;

/** One of a run's counts: over all documents, and over those that each trial swaps. */
interface Summed {
  total: number;
  given: Float64Array;
}

/** Works a run out once for a batch, and not at all if none of its pairs is left. */
function whenAsked<Made>(make: (run: number) => Made): (run: number) => Made {
  const made: Made[] = [];
  return (run) => {
    made[run] ??= make(run);
    return made[run];
  };
}

function summed(swaps: Swaps, valueAt: (document: number) => number): Summed {
  return { total: sum(range(swaps.documents), valueAt), given: swaps.sum(valueAt) };
}

/** The usual case, with 500 million steps for 100 runs, so it has a loop of its own. */
function ofRatios(a: Summed[], b: Summed[], differences: Float64Array): void {
  const [{ total: overA, given: givenOverA }, { total: underA, given: givenUnderA }] = a as [Summed, Summed];
  const [{ total: overB, given: givenOverB }, { total: underB, given: givenUnderB }] = b as [Summed, Summed];
  for (let trial = 0; trial < differences.length; trial++) {
    const over = (givenOverB[trial] as number) - (givenOverA[trial] as number);
    const under = (givenUnderB[trial] as number) - (givenUnderA[trial] as number);
    differences[trial] = ratio(overA + over, underA + under) - ratio(overB - over, underB - under);
  }
}

function swappedSums(tallies: Tally[], first: Tally): Differences {
  const { width } = first;
  const [metric, both] = [metricFromSums(first), new Float64Array(2 * width)];
  const ofAny = (a: Summed[], b: Summed[], differences: Float64Array): void => {
    for (let trial = 0; trial < differences.length; trial++) {
      for (let column = 0; column < width; column++) {
        const ofA = a[column] as Summed;
        const ofB = b[column] as Summed;
        const gained = (ofB.given[trial] as number) - (ofA.given[trial] as number);
        both[column] = ofA.total + gained;
        both[width + column] = ofB.total - gained;
      }
      differences[trial] = metric(both, 0) - metric(both, width);
    }
  };
  const fill = first.formula === "ratio" ? ofRatios : ofAny;
  return (swaps) => {
    const columnsOf = whenAsked((run) => {
      const { counts } = tallies[run] as Tally;
      return range(width).map((column) => summed(swaps, (document) => counts[document * width + column] as number));
    });
    return (a, b, differences) => fill(columnsOf(a), columnsOf(b), differences);
  };
}

/** For each trial, the first of `values` in this order among the documents that stay, and among those swapped. */
function firstOnEachSide(swaps: Swaps, values: Float64Array, order: number[], none: number): Float64Array {
  const firsts = new Float64Array(2 * swaps.trials).fill(none);
  for (let trial = 0; trial < swaps.trials; trial++) {
    const side = swaps.has(trial, order[0] as number);
    let other = 1;
    while (other < order.length && swaps.has(trial, order[other] as number) === side) other++;
    firsts[2 * trial + side] = values[order[0] as number] as number;
    if (other < order.length) firsts[2 * trial + 1 - side] = values[order[other] as number] as number;
  }
  return firsts;
}

function swappedAucs(tallies: Tally[], first: Tally): Differences {
  const runs = tallies.map(logsOf);
  const mentions = sum(runs[0]?.counts ?? []);
  const inOrder = (values: Float64Array): number[] =>
    range(documentsIn(first)).sort((a, b) => (values[a] as number) - (values[b] as number) || 0);
  return (swaps) => {
    const partsOf = whenAsked((run) => {
      const { sums, least, greatest } = runs[run] as (typeof runs)[number];
      return {
        ...summed(swaps, (document) => sums[document] as number),
        least: firstOnEachSide(swaps, least, inOrder(least), Infinity),
        greatest: firstOnEachSide(swaps, greatest, inOrder(greatest).reverse(), -Infinity),
      };
    });
    type Parts = ReturnType<typeof partsOf>;
    const mixed = (own: Parts, other: Parts, trial: number): number =>
      aucOfLogs(
        mentions,
        own.total - (own.given[trial] as number) + (other.given[trial] as number),
        Math.min(own.least[2 * trial] as number, other.least[2 * trial + 1] as number),
        Math.max(own.greatest[2 * trial] as number, other.greatest[2 * trial + 1] as number),
      );
    return (a, b, differences) => {
      const [one, other] = [partsOf(a), partsOf(b)];
      for (let trial = 0; trial < differences.length; trial++) {
        differences[trial] = mixed(one, other, trial) - mixed(other, one, trial);
      }
    };
  };
}

export function swappedDifferences(tallies: Tally[], first: Tally): Differences {
  if (isAdditive(first)) return swappedSums(tallies, first);
  return first.formula === "median" ? swappedMedians(tallies) : swappedAucs(tallies, first);
}
