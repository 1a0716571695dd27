import { aucOfLogs, isAdditive, metricFromSums, type Tally } from "@goldrun/scoring";
import { range, sum } from "d3-array";
import { logsOf } from "./distances.ts";
import { swappedMedians } from "./swapped-medians.ts";
import { swappedRatios } from "./swapped-ratios.ts";
import type { Swaps } from "./swaps.ts";
import { documentsIn } from "./tallies.ts";

/**
 * Gives a − b as each trial's swap leaves them, in a list that the next pair writes over. It may give none where all
 * are sure to be nearer to 0 than `gap`. `metricOfDocuments` is the slow twin of each.
 */
export type Differences = (swaps: Swaps) => (a: number, b: number, gap: number) => Float64Array;

/** A run's counts over all documents, and trial after trial over those that are swapped. */
interface Summed {
  totals: number[];
  given: Float64Array;
}

function summed({ counts, width }: Tally, swaps: Swaps): Summed {
  const given = new Float64Array(swaps.trials * width);
  const totals = range(width).map((column) => {
    const valueAt = (document: number): number => counts[document * width + column] as number;
    const sums = swaps.sum(valueAt);
    for (let trial = 0; trial < sums.length; trial++) given[trial * width + column] = sums[trial] as number;
    return sum(range(swaps.documents), valueAt);
  });
  return { totals, given };
}

function swappedSums(tallies: Tally[], first: Tally): Differences {
  const { width } = first;
  const [metric, both] = [metricFromSums(first), new Float64Array(2 * width)];
  return (swaps) => {
    const differences = new Float64Array(swaps.trials);
    const sums = tallies.map((tally) => summed(tally, swaps));
    return (a, b) => {
      const [{ totals: totalsA, given: givenA }, { totals: totalsB, given: givenB }] = [sums[a], sums[b]] as [
        Summed,
        Summed,
      ];
      for (let trial = 0, at = 0; trial < differences.length; trial++) {
        for (let column = 0; column < width; column++, at++) {
          const gained = (givenB[at] as number) - (givenA[at] as number);
          both[column] = (totalsA[column] as number) + gained;
          both[width + column] = (totalsB[column] as number) - gained;
        }
        differences[trial] = metric(both, 0) - metric(both, width);
      }
      return differences;
    };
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
    const differences = new Float64Array(swaps.trials);
    const parts = runs.map(({ sums, least, greatest }) => {
      return {
        total: sum(sums),
        given: swaps.sum((document) => sums[document] as number),
        least: firstOnEachSide(swaps, least, inOrder(least), Infinity),
        greatest: firstOnEachSide(swaps, greatest, inOrder(greatest).reverse(), -Infinity),
      };
    });
    type Parts = (typeof parts)[number];
    const mixed = (own: Parts, other: Parts, trial: number): number =>
      aucOfLogs(
        mentions,
        own.total - (own.given[trial] as number) + (other.given[trial] as number),
        Math.min(own.least[2 * trial] as number, other.least[2 * trial + 1] as number),
        Math.max(own.greatest[2 * trial] as number, other.greatest[2 * trial + 1] as number),
      );
    return (a, b) => {
      const [one, other] = [parts[a], parts[b]] as [Parts, Parts];
      for (let trial = 0; trial < differences.length; trial++) {
        differences[trial] = mixed(one, other, trial) - mixed(other, one, trial);
      }
      return differences;
    };
  };
}

export function swappedDifferences(tallies: Tally[], first: Tally): Differences {
  if (first.formula === "ratio") return swappedRatios(tallies);
  if (isAdditive(first)) return swappedSums(tallies, first);
  return first.formula === "median" ? swappedMedians(tallies) : swappedAucs(tallies, first);
}
