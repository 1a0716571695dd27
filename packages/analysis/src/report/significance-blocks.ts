import { intervalChart } from "../figures/row-charts.ts";
import { fullName, isRanked, markOf } from "../leaderboard/entry.ts";
import { leaderboardTable } from "../leaderboard/leaderboard-table.ts";
import { oneForEachTeam } from "../leaderboard/ranking.ts";
import { intervalColumn, metricColumn, metricTitle } from "../metric-columns.ts";
import { type Comparison, pairOf, significanceLevel } from "../significance/compare.ts";
import { intervalsNote, rankRangeNote, testsNote, verdictOf } from "../significance/comparison-tables.ts";
import type { Cell, Column, Table } from "../tables/table.ts";
import type { Block } from "./document.ts";
import type { Standing, Standings } from "./standings.ts";

const [mostInMatrix, mostInChart] = [10, 40];

/** All runs where they are few, and else one for each team. */
function shown(standings: Standings, most: number, keep: (run: Standing) => boolean = () => true): Standing[] {
  const all = standings.runs.filter(keep);
  return all.length <= most ? all : oneForEachTeam(standings.runs).filter(keep).slice(0, most);
}

/** Where each team has one run among `runs`, the team's name is enough. */
function namer(runs: Standing[]): (run: Standing) => string {
  const teams = runs.flatMap(({ team }) => team ?? []);
  const isByTeam = new Set(teams).size === teams.length;
  return (run) => (isByTeam && run.team) || fullName(run);
}

function matrix(standings: Standings, comparison: Comparison, isTested: (run: Standing) => boolean): Block[] {
  const runs = shown(standings, mostInMatrix, isTested);
  if (runs.length < 2) return [];
  const cell = (a: Standing, b: Standing): Cell => {
    const value = pairOf(comparison, a.id, b.id)?.pHolm ?? null;
    return { value, emphasis: value !== null && value < significanceLevel ? "best" : undefined };
  };
  const nameOf = namer(runs);
  const above = runs.slice(0, -1);
  const table: Table = {
    caption: `${standings.title}: p-values for differences in ${metricTitle(standings.primary)}`,
    columns: [
      { header: "Run", namesRow: true },
      ...above.map((_, index): Column => ({ header: `(${index + 1})`, format: "p" })),
    ],
    rows: runs.map((run, row) => ({
      cells: [`(${row + 1}) ${nameOf(run)}`, ...above.map((other, column) => (column < row ? cell(run, other) : ""))],
    })),
    notes: [testsNote(comparison), `Bold is significant at ${significanceLevel}.`],
  };
  return [{ name: "significance", table }];
}

export function significanceBlocks(standings: Standings, comparison: Comparison): Block[] {
  const { title, primary } = standings;
  const compared = new Map(comparison.runs.map((run) => [run.name, run]));
  const isTested = (run: Standing): boolean => Boolean(compared.get(run.id)?.rankRange);
  const [first, second] = oneForEachTeam(standings.runs).filter(isTested);
  const lead = first && second && pairOf(comparison, first.id, second.id);
  const table = leaderboardTable(
    `${title}: intervals and ranges of ranks`,
    standings.runs,
    [
      { key: "run", column: { header: "Run", namesRow: true }, of: fullName },
      { key: primary, column: metricColumn(primary), of: (run) => run.score },
      { key: "interval", column: intervalColumn(primary), of: (run) => compared.get(run.id)?.interval },
      { key: "ranks", column: { header: "Ranks", format: "integer" }, of: (run) => compared.get(run.id)?.rankRange },
    ],
    { notes: [intervalsNote, rankRangeNote(comparison, standings.runs.filter(isRanked).length)] },
  );
  const charted = shown(standings, mostInChart);
  const nameOf = namer(charted);
  const figure = intervalChart({
    caption: `${title}: ${metricTitle(primary)} with 95% intervals${charted.length < standings.runs.length ? ", for one run of each leading team" : ""}`,
    metric: primary,
    entries: charted.map((run) => ({
      name: `${nameOf(run)}${run.starred ? "*" : ""}`,
      score: run.score,
      interval: compared.get(run.id)?.interval,
      mark: markOf(run),
    })),
  });
  return [
    ...(lead ? [{ text: verdictOf({ ...lead, a: fullName(first), b: fullName(second) }, primary) }] : []),
    { name: "intervals", table },
    { name: "intervals-chart", figure },
    ...matrix(standings, comparison, isTested),
  ];
}
