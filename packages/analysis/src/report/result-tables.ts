import { metricOf } from "@goldrun/scoring";
import { deviation, max, mean, median, min, range } from "d3-array";
import { metricColumn, metricTitle } from "../metric-columns.ts";
import { emphasisAmong } from "../tables/rank.ts";
import { type Cell, type Column, formatNumber, type Table } from "../tables/table.ts";
import type { Block } from "./document.ts";
import {
  isRanked,
  isSampled,
  isStarred,
  markOf,
  type Standing,
  type Standings,
  teamOf,
  teamRuns,
} from "./standings.ts";

/** A column of numbers, one from each run. */
export interface Measure {
  column: Column;
  of: (run: Standing) => number | undefined;
  lowerIsBetter?: boolean;
}

function measureOf(standings: Standings, metric: string, column = metricColumn(metric)): Measure {
  const of = (run: Standing): number | undefined => [metricOf(run.result, metric)].find(Number.isFinite);
  return { column, of, lowerIsBetter: standings.isLowerBetter(metric) };
}

/** A row for each run, with the best ranked value of each measure in bold and the second underlined. */
function runsTable(caption: string, runs: Standing[], measures: Measure[], rank?: "rank" | "teamRank"): Table {
  const emphases = measures.map(({ of, lowerIsBetter }) =>
    emphasisAmong(
      runs.filter(isRanked).flatMap((run) => of(run) ?? []),
      lowerIsBetter,
    ),
  );
  const hasRivals = runs.filter(isRanked).length > 1;
  const namesRuns = runs.some((run) => run.name !== teamOf(run));
  const rows = runs.map((run) => {
    const values = measures.map(({ of, lowerIsBetter }, index): Cell => {
      const value = of(run) ?? null;
      // Nothing is best about a score of 0, or about the only run.
      const contends = isRanked(run) && hasRivals && value !== null && (value > 0 || lowerIsBetter);
      return { value, emphasis: contends ? emphases[index]?.(value) : undefined };
    });
    const team = { value: `${teamOf(run)}${run.leftOut ? " †" : ""}`, star: isStarred(run) };
    return {
      cells: [...(rank ? [run[rank]] : []), team, ...(namesRuns ? [run.name] : []), ...values],
      mark: markOf(run),
    };
  });
  const late = runs.some((run) => isStarred(run) && run.timing === "after-gold")
    ? "late, or after the gold was shown"
    : "late";
  return {
    caption,
    columns: [
      ...(rank ? [{ header: "Rank", format: "integer" as const }] : []),
      { header: "Team", namesRow: true },
      ...(namesRuns ? [{ header: "Run" }] : []),
      ...measures.map((measure) => measure.column),
    ],
    rows,
    notes: [
      ...(hasRivals ? ["The best is in bold and the second underlined."] : []),
      ...(runs.some(isStarred)
        ? [`* Unofficial: sent ${late}${rank ? ", and shown with the rank that it would have had" : ""}.`]
        : []),
      ...(runs.some((run) => run.leftOut) ? ["† Left out of statistics and voting."] : []),
    ],
  };
}

export function resultBlocks(standings: Standings): Block[] {
  const { title, runs, primary } = standings;
  const measures = standings.metrics.map((metric) => measureOf(standings, metric));
  const ofTeams = teamRuns(standings);
  const by = `ranked by ${metricTitle(primary)}`;
  const all = { name: "all-runs", table: runsTable(`${title}: all runs, ${by}`, runs, measures, "rank") };
  if (ofTeams.length === runs.length) return [all];
  const areBest = ofTeams.every(
    (one) => !isRanked(one) || runs.find((run) => isRanked(run) && run.team === one.team)?.score === one.score,
  );
  const which = areBest ? "each team's best run" : "the run that counts for each team";
  return [{ name: "teams", table: runsTable(`${title}: ${which}, ${by}`, ofTeams, measures, "teamRank") }, all];
}

type Summary = (values: number[]) => number | undefined;
const summaries: Record<string, Summary> = { Minimum: min, Mean: mean, Median: median, Maximum: max, SD: deviation };

function statisticsTable(caption: string, runs: Standing[], measures: Measure[]): Table {
  const hasLabels = measures.some(({ column }) => column.group);
  const rows = measures.map(({ column, of, lowerIsBetter }) => {
    const values = runs.flatMap((run) => of(run) ?? []);
    const best = (lowerIsBetter ? min : max)(values);
    const teams = [...new Set(runs.filter((run) => of(run) === best).map(teamOf))];
    const format = column.format === "integer" ? { decimals: 1 } : column.format;
    const statistics = Object.values(summaries).map((summarise) => ({ value: summarise(values) ?? null, format }));
    const bestTeam = teams.length > 3 ? `${teams.length} teams` : teams.join(", ");
    return {
      cells: [
        ...(hasLabels ? [column.group ?? ""] : []),
        column.header,
        ...statistics,
        best === 0 && !lowerIsBetter ? null : bestTeam,
      ],
    };
  });
  return {
    caption,
    columns: [
      ...(hasLabels ? [{ header: "Label", namesRow: true }] : []),
      { header: "Metric", namesRow: true },
      ...Object.keys(summaries).map((header): Column => ({ header, format: "score" })),
      { header: "Best team" },
    ],
    rows,
    notes: [
      `Over the ${formatNumber(runs.length)} official runs that are not left out. SD is the sample standard deviation.`,
    ],
  };
}

export function statisticsBlocks(standings: Standings): Block[] {
  const sampled = standings.runs.filter(isSampled);
  if (sampled.length < 2) return [];
  const measures = standings.metrics.map((metric) => measureOf(standings, metric));
  return [
    { name: "statistics", table: statisticsTable(`${standings.title}: statistics of the runs`, sampled, measures) },
  ];
}

/** Results and statistics for each label, in as many tables as a page's width calls for. */
export function labelBlocks(standings: Standings): Block[] {
  const { title, runs } = standings;
  const reported = runs.flatMap((run) => Object.entries(run.result.labels ?? {}));
  // A label that only some run made up has nothing to recall.
  const inGold = reported.filter(([, { tp = 0, fn = 0, total = 0 }]) => tp + fn + total > 0);
  const labels = [...new Set(inGold.map(([label]) => label))];
  if (labels.length < 2) return [];
  const metrics = inGold[0]?.[1].f1 === undefined ? ["accuracy"] : ["precision", "recall", "f1"];
  const measures = labels.flatMap((group) =>
    metrics.map((metric) => measureOf(standings, `${group}.${metric}`, { ...metricColumn(metric), group })),
  );
  const perTable = metrics.length > 1 ? 9 : 6;
  const parts = Math.ceil(measures.length / perTable);
  const results = range(parts).map((part): Block => {
    const [suffix, ofParts] = parts > 1 ? [`-${part + 1}`, ` (${part + 1} of ${parts})`] : ["", ""];
    const some = measures.slice(part * perTable, (part + 1) * perTable).map((measure) => {
      const header = measure.column.header.replace(/^(P)recision$|^(R)ecall$/, "$1$2");
      return { ...measure, column: { ...measure.column, header } };
    });
    return {
      name: `labels${suffix}`,
      table: runsTable(`${title}: results for each label${ofParts}`, teamRuns(standings), some),
    };
  });
  const sampled = runs.filter(isSampled);
  if (sampled.length < 2) return results;
  return [
    ...results,
    { name: "label-statistics", table: statisticsTable(`${title}: statistics for each label`, sampled, measures) },
  ];
}

/** A slice is a column, under its name, with its size as the header. */
export function sliceBlocks(standings: Standings): Block[] {
  const runs = teamRuns(standings);
  const slices = Object.entries(runs[0]?.result.slices ?? {}).filter(([, { total }]) => total);
  if (slices.length === 0) return [];
  const measures = slices.map(
    ([group, { total = 0 }]): Measure => ({
      column: { group, header: `n = ${formatNumber(total)}`, format: "score" },
      of: (run) => run.result.slices?.[group]?.accuracy,
    }),
  );
  const table = runsTable(`${standings.title}: accuracy on slices of the gold mentions`, runs, measures);
  return [{ name: "slices", table }];
}
