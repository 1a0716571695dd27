import { expect, test } from "vitest";
import { entriesOn } from "./entry.ts";
import { oneForEachTeam, rankEntries } from "./ranking.ts";

const entry = (name, score, more = {}) => ({ name, team: name[0], score, timing: "on-time", chosen: false, ...more });
const ranked = (entries, { official = true, counts = "best" } = {}, lowerIsBetter = false) =>
  rankEntries(entriesOn({ official }, entries), counts, lowerIsBetter);
const ranks = (...given) => ranked(...given).map((row) => [row.name, row.rank, row.teamRank]);

test("ties share a rank and are listed in the order received, even where floats differ in their last bit", () => {
  expect(ranks([entry("a", 0.1), entry("b", 0.3), entry("c", 0.1 + 0.2), entry("d", 0.9)])).toEqual([
    ["d", 1, 1],
    ["b", 2, 2],
    ["c", 2, 2],
    ["a", 4, 4],
  ]);
});

test("a baseline stands in its place, unranked, and a late run has the ranks that it would have had", () => {
  const late = { timing: "late" };
  const entries = [
    entry("a1", 0.8),
    entry("b1", 0.5),
    entry("b2", 0.9, late),
    entry("a2", 0.6, late),
    entry("base", 0.7, { team: null }),
  ];
  expect(ranks(entries)).toEqual([
    ["b2", 1, 1],
    ["a1", 1, 1],
    ["base", null, null],
    ["a2", 2, null],
    ["b1", 2, 2],
  ]);
  expect(ranks(entries, { official: false }).map(([, rank]) => rank)).toEqual([1, 2, null, 3, 4]);
});

test.each([
  ["best", "a2"],
  ["last", "a3"],
  ["chosen", "a1"],
])("counts: %s picks %s", (counts, picked) => {
  const entries = [entry("a1", 0.1, { chosen: counts === "chosen" }), entry("a2", 0.9), entry("a3", 0.5)];
  expect(ranks(entries, { counts }).filter(([, , teamRank]) => teamRank)).toEqual([[picked, expect.any(Number), 1]]);
});

test("a team that chose nothing is ranked by its last run", () => {
  expect(ranks([entry("a1", 0.9), entry("a2", 0.5)], { counts: "chosen" })).toEqual([
    ["a1", 1, null],
    ["a2", 2, 1],
  ]);
});

test("a late run does not stand behind the run of its team that it would have replaced", () => {
  const entries = [entry("a1", 0.9), entry("b1", 0.7), entry("a2", 0.5, { timing: "late" })];
  expect(ranks(entries, { counts: "last" }).at(-1)).toEqual(["a2", 3, 2]);
});

test("a late run stands for its team only where the team has no other", () => {
  const late = { timing: "late" };
  const entries = [entry("a1", 0.1), entry("a2", 0.9, late), entry("b1", 0.3, late), entry("b2", 0.5, late)];
  expect(oneForEachTeam(ranked(entries)).map(({ name }) => name)).toEqual(["b2", "a1"]);
});

test("for errors, lower is better", () => {
  expect(ranks([entry("a", 30), entry("b", 4)], {}, true).map(([name]) => name)).toEqual(["b", "a"]);
});
