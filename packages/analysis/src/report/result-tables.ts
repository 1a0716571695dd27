import { metricOf } from "@goldrun/scoring";
import { deviation, max, mean, median, min, range } from "d3-array";
import { isRanked, isSampled, teamOf } from "../leaderboard/entry.ts";
import {
  leaderboardTable,
  type Measure,
  type Metric,
  metricMeasure,
  nameMeasure,
  rankMeasure,
  teamMeasure,
} from "../leaderboard/leaderboard-table.ts";
import { oneForEachTeam, type Placing } from "../leaderboard/ranking.ts";
import { metricColumn, metricTitle } from "../metric-columns.ts";
import { comparable } from "../tables/emphasis.ts";
import { type Column, formatNumber, type Table } from "../tables/table.ts";
import type { Block } from "./document.ts";
import type { Standing, Standings } from "./standings.ts";

const measureOf = (standings: Standings, metric: string): Metric<Standing> =>
  metricMeasure(standings, metric, (run) => metricOf(run.result, metric));

function runsTable(caption: string, runs: Standing[], measures: Measure<Standing>[], rank?: keyof Placing): Table {
  const names = runs.some((run) => run.name !== teamOf(run)) ? [teamMeasure, nameMeasure] : [teamMeasure];
  return leaderboardTable(caption, runs, [...(rank ? [rankMeasure(rank)] : []), ...names, ...measures]);
}

export function resultBlocks(standings: Standings): Block[] {
  const { title, runs, primary } = standings;
  const measures = standings.metrics.map((metric) => measureOf(standings, metric));
  const ofTeams = oneForEachTeam(runs);
  const by = `ranked by ${metricTitle(primary)}`;
  const all = { name: "all-runs", table: runsTable(`${title}: all runs, ${by}`, runs, measures, "rank") };
  if (ofTeams.length === runs.length) return [all];
  const bestOf = new Map(
    runs
      .filter(isRanked)
      .toReversed()
      .map((run) => [run.team, run.rank]),
  );
  const areBest = ofTeams.filter(isRanked).every((run) => bestOf.get(run.team) === run.rank);
  const which = areBest ? "each team's best run" : "the run that counts for each team";
  return [{ name: "teams", table: runsTable(`${title}: ${which}, ${by}`, ofTeams, measures, "teamRank") }, all];
}

type Summary = (values: number[]) => number | undefined;
const summaries: Record<string, Summary> = { Minimum: min, Mean: mean, Median: median, Maximum: max, SD: deviation };

function statisticsTable(caption: string, runs: Standing[], measures: Metric<Standing>[]): Table {
  const hasLabels = measures.some(({ column }) => column.group);
  const rows = measures.map(({ column, of, best: end }) => {
    const lowerIsBetter = end === "lowest";
    const values = runs.flatMap((run) => of(run) ?? []);
    const best = (lowerIsBetter ? min : max)(values);
    const teams = [
      ...new Set(runs.filter((run) => comparable(of(run) ?? NaN) === comparable(best ?? NaN)).map(teamOf)),
    ];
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
    metrics.map((metric) => ({
      ...measureOf(standings, `${group}.${metric}`),
      column: { ...metricColumn(metric), group },
    })),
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
      table: runsTable(`${title}: results for each label${ofParts}`, oneForEachTeam(runs), some),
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
  const runs = oneForEachTeam(standings.runs);
  const slices = Object.entries(runs[0]?.result.slices ?? {}).filter(([, { total }]) => total);
  if (slices.length === 0) return [];
  const measures = slices.map(
    ([group, { total = 0 }]): Measure<Standing> => ({
      key: group,
      best: "highest",
      column: { group, header: `n = ${formatNumber(total)}`, format: "score" },
      of: (run) => run.result.slices?.[group]?.accuracy,
    }),
  );
  const table = runsTable(`${standings.title}: accuracy on slices of the gold mentions`, runs, measures);
  return [{ name: "slices", table }];
}
