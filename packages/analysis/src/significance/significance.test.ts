import { metricOfDocuments, type Tally } from "@goldrun/scoring";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { intervals } from "./bootstrap.ts";
import { compareRuns, pairOf } from "./compare.ts";
import { holm } from "./holm.ts";
import { randomise } from "./randomise.ts";
import { testedAmong } from "./tested.ts";

const f1 = (documents: number[][]): Tally => ({
  metric: "f1",
  formula: "ratio",
  width: 2,
  counts: documents.flatMap(([tp = 0, fp = 0, fn = 0]) => [2 * tp, 2 * tp + fp + fn]),
});
const written = (counts: string): Tally => f1(counts.split(" ").map((document) => [...document].map(Number)));

/** A system that finds each of a document's mentions with this chance. */
function simulated(random: () => number, chance: number, documents = 60): Tally {
  const hits = (tries: number, odds: number): number => range(tries).filter(() => random() < odds).length;
  return f1(
    range(documents).map((at) => [hits(1 + (at % 9), chance)].flatMap((tp) => [tp, hits(3, 0.3), 1 + (at % 9) - tp])),
  );
}

test("with few documents the test is exact", () => {
  const { pairs, exact } = randomise([written("301 210 411 100 502 211"), written("212 210 223 011 512 300")]);
  expect([exact, pairs[0]?.p]).toEqual([true, 20 / 64]);
});

test("Holm's correction never lets a larger p come out smaller", () => {
  expect(holm([0.04, 0.01, 0.03])).toEqual([0.06, 0.03, 0.06]);
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});

test("about 5% of pairs of equal systems have p under 0.05", () => {
  const random = randomLcg(0.1);
  const pairs = range(25).flatMap(() => randomise(range(8).map(() => simulated(random, 0.7))).pairs);
  const share = pairs.filter(({ p }) => p < 0.05).length / pairs.length;
  expect(Math.abs(share - 0.05)).toBeLessThan(0.02);
});

test("among many runs, every pair gets 20 trials for each pair", () => {
  const random = randomLcg(0.4);
  const tallies = [simulated(random, 0.1), ...range(39).map(() => simulated(random, 0.7))];
  const { pairs, trials } = randomise(tallies);
  expect([trials, pairs[0]?.p]).toEqual([20 * 780, 1 / (20 * 780 + 1)]);
  for (const { p } of pairs) expect(p * (trials + 1)).toBeCloseTo(Math.round(p * (trials + 1)), 6);
});

test.each([
  ["sum", 1],
  ["ratio", 2],
  ["mean-of-ratios", 4],
  ["macro", 6],
  ["median", 0],
  ["auc", 0],
] as const)("a %s has the p that trying each swap on the scorer gives", (formula, width) => {
  const numbers = (length: number) => fc.array(fc.nat(4), { minLength: length, maxLength: length });
  const tally = fc.tuple(numbers(5 * width), numbers(10)).map(
    ([counts, km]): Tally => ({
      metric: "m",
      formula,
      width,
      counts,
      ...(!width && { distances: range(5).map((at) => km.slice(2 * at, 2 * at + 2)) }),
    }),
  );
  const property = fc.property(tally, tally, tally, (...tallies) => {
    for (const { a, b, p } of randomise(tallies).pairs) {
      const mixed = (way: number, own: number, other: number): number =>
        metricOfDocuments(
          range(5).map((document) => ({ document, tally: tallies[(way >> document) & 1 ? other : own] as Tally })),
        );
      const gaps = range(32).map((way) => Math.abs(mixed(way, a, b) - mixed(way, b, a)));
      expect(p).toBe(gaps.filter((gap) => gap >= (gaps[0] ?? 0) - 1e-9).length / 32);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a run's interval does not depend on which others are compared", () => {
  const random = randomLcg(0.2);
  const tallies = [simulated(random, 0.5), simulated(random, 0.8)];
  expect(intervals(tallies)[1]).toEqual(intervals(tallies.slice(1))[0]);
});

test("a range of ranks leaves out only what is significant, and a baseline has none", () => {
  const random = randomLcg(0.3);
  const good = simulated(random, 0.9);
  const runs = [
    { name: "poor", tally: simulated(random, 0.3) },
    { name: "lookup", tally: simulated(random, 0.1), ranked: false },
    { name: "good", tally: good },
    { name: "same", tally: good },
  ];
  const comparison = compareRuns(runs);
  expect(comparison.runs.map((run) => run.rankRange)).toEqual([[3, 3], null, [1, 2], [1, 2]]);
  expect(pairOf(comparison, "good", "same")?.p).toBe(1);
  expect(pairOf(comparison, "good", "poor")).toMatchObject({ p: 1 / 10_001 });
  expect(pairOf(comparison, "good", "poor")?.difference).toBeGreaterThan(0);
  const asErrors = runs.map((run) => ({ ...run, tally: { ...run.tally, metric: "mean_error_km" } }));
  expect(compareRuns(asErrors).runs.map((run) => run.rankRange)).toEqual([[1, 1], null, [2, 3], [2, 3]]);
});

test("of too many runs, one for each leading team is tested", () => {
  const board = (runs: number, each: number) =>
    Array.from({ length: runs }, (_, at) => {
      return {
        id: `${at}`,
        name: "run",
        team: "team",
        starred: false,
        leftOut: at === 0,
        teamRank: at % each === 0 ? at : null,
      };
    });
  const sizes = [board(151, 5), board(200, 5), board(400, 1)].map((runs) => testedAmong(runs).size);
  expect(sizes).toEqual([150, 39, 150]);
});
