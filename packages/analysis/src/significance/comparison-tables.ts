import { lowerIsBetter } from "@goldrun/scoring";
import { intervalColumn, metricColumn, metricFormat, metricTitle, spellScore } from "../metric-columns.ts";
import { formatNumber, type Table } from "../tables/table.ts";
import { bootstrapSamples } from "./bootstrap.ts";
import { type ComparedPair, type ComparedRun, type Comparison, pairOf, significanceLevel } from "./compare.ts";

export const intervalsNote = `Intervals are 95% percentile bootstrap intervals over documents (${formatNumber(bootstrapSamples)} samples).`;

/** `ranked` is how many runs have a rank, where not all of them need have been tested. */
export function rankRangeNote({ runs }: Pick<Comparison, "runs">, ranked = 0): string {
  const tested = runs.filter((run) => run.rankRange).length;
  const among = tested < ranked ? `, among the ${formatNumber(tested)} runs that have one` : "";
  return `A run could hold any rank in its range${among}.`;
}

export function testsNote({ trials, exact, pairs }: Comparison): string {
  const how = exact
    ? `exact randomisation (all ${formatNumber(trials)} swaps)`
    : `approximate randomisation (${formatNumber(trials)} trials)`;
  return `Two-sided ${how} over documents${pairs.length > 1 ? `, with Holm's correction for ${formatNumber(pairs.length)} pairs` : ""}.`;
}

/** A pair's test in words. `a` and `b` are the names to use. */
export function verdictOf({ a, b, difference, p, pHolm }: ComparedPair, metric: string): string {
  if (difference === 0) return `${a} and ${b} have the same ${metricTitle(metric)}.`;
  const [ahead, behind] = difference < 0 === lowerIsBetter(metric) ? [a, b] : [b, a];
  const is = (value: number): string => `= ${formatNumber(value, "p")}`.replace("= <", "< ");
  const gap = spellScore(Math.abs(difference), metric);
  const size = /^[0.]+$/.test(gap) ? Math.abs(difference).toPrecision(1) : gap;
  const lead = `The lead of ${ahead} over ${behind}, ${size} in ${metricTitle(metric)},`;
  const corrected = pHolm === p ? "" : `; corrected, p ${is(pHolm)}`;
  return `${lead} is ${pHolm < significanceLevel ? "" : "not "}significant (p ${is(p)}${corrected}).`;
}

function bestFirst({ runs, metric }: Comparison): ComparedRun[] {
  return runs.toSorted((a, b) => (lowerIsBetter(metric) ? a.score - b.score : b.score - a.score));
}

/** Whether the first place is more than chance, in words. */
export function leadOf(comparison: Comparison): string | undefined {
  const [first, second] = bestFirst(comparison).filter((run) => run.rankRange);
  const pair = first && second && pairOf(comparison, first.name, second.name);
  return pair && verdictOf(pair, comparison.metric);
}

export function comparisonTables(comparison: Comparison): Table[] {
  const { metric } = comparison;
  const format = metricFormat(metric);
  const runs: Table = {
    caption: "Runs",
    columns: [
      { header: "Run", namesRow: true },
      metricColumn(metric),
      intervalColumn(metric),
      { header: "Ranks", format: "integer" },
    ],
    rows: bestFirst(comparison).map(({ name, score, interval, rankRange }) => ({
      cells: [name, score, interval, rankRange],
    })),
    notes: [intervalsNote, rankRangeNote(comparison)],
  };
  const pairs: Table = {
    caption: "Pairs",
    columns: [
      { header: "A" },
      { header: "B" },
      { header: "A − B", format },
      { header: "p", format: "p" },
      { header: "Holm p", format: "p" },
      { header: "Significant" },
    ],
    rows: comparison.pairs.map(({ a, b, difference, p, pHolm }) => ({
      cells: [a, b, difference, p, pHolm, pHolm < significanceLevel ? "yes" : "no"],
    })),
    notes: [testsNote(comparison)],
  };
  return comparison.pairs.length > 0 ? [runs, pairs] : [runs];
}
