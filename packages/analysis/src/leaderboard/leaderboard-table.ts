import { lowerIsBetter } from "@goldrun/scoring";
import { metricColumn } from "../metric-columns.ts";
import { emphasisAmong, emphasisNote } from "../tables/emphasis.ts";
import { type Cell, type Column, type RichCell, richCell, type Table } from "../tables/table.ts";
import { type Entry, isRanked, markOf, teamOf } from "./entry.ts";
import type { Placing } from "./ranking.ts";

/** A column of a leaderboard, and how to read its cell from a run. */
export interface Measure<Run> {
  /** Unique in its table. A page's address names a column by it. */
  key: string;
  column: Column;
  of: (run: Run) => Cell | undefined;
  /** Which end is best, in a column of results. */
  best?: "lowest" | "highest";
}

export interface Metric<Run> extends Measure<Run> {
  of: (run: Run) => number | undefined;
}

export const rankMeasure = (key: keyof Placing, header = "Rank"): Measure<Placing> => ({
  key,
  column: { header, format: "integer" },
  of: (run) => run[key],
});

export const teamMeasure: Measure<Entry> = {
  key: "team",
  column: { header: "Team", namesRow: true },
  of: (run) => `${teamOf(run)}${run.leftOut ? " †" : ""}`,
};

export const nameMeasure: Measure<Entry> = { key: "run", column: { header: "Run" }, of: (run) => run.name };

/** `board` says which way its primary metric is better, since an organizer's script may have any. */
export function metricMeasure<Run>(
  board: { primary: string | null; lowerIsBetter: boolean },
  metric: string,
  read: (run: Run) => number | undefined,
): Metric<Run> {
  const isLowest = metric === board.primary ? board.lowerIsBetter : lowerIsBetter(metric);
  return {
    key: metric,
    column: metricColumn(metric),
    of: (run) => [read(run)].find(Number.isFinite),
    best: isLowest ? "lowest" : "highest",
  };
}

function cellsOf<Run extends Entry>(runs: Run[], { column, of, best }: Measure<Run>): RichCell[] {
  const cells = runs.map((run) => richCell(of(run)));
  const results = runs.map((run, at) => {
    const { value } = cells[at] as RichCell;
    return best && column.format !== "integer" && isRanked(run) && typeof value === "number" ? value : undefined;
  });
  const emphasisOf = emphasisAmong(
    results.filter((value) => value !== undefined),
    best === "lowest",
  );
  return results.map((value, at) => ({
    ...(cells[at] as RichCell),
    emphasis: value === undefined ? undefined : emphasisOf(value),
  }));
}

/** A row for each run. The best ranked result of a column is bold, the second underlined, and a star comes first. */
export function leaderboardTable<Run extends Entry>(
  caption: string,
  runs: Run[],
  measures: Measure<Run>[],
  { notes = [], ownTeam }: { notes?: string[]; ownTeam?: string } = {},
): Table {
  const columns = measures.map((measure) => cellsOf(runs, measure));
  const hasRanks = measures.some(({ key }) => key === "rank" || key === "teamRank");
  const starNote = `* Not official: sent late, or after the answers were shown.${hasRanks ? " It has the rank that it would have had." : ""}`;
  return {
    caption,
    columns: measures.map(({ column }) => column),
    rows: runs.map((run, row) => ({
      cells: columns.map((cells, at) => ({ ...(cells[row] as RichCell), star: at === 0 && run.starred })),
      mark: markOf(run, ownTeam),
    })),
    notes: [
      ...(runs.some((run) => run.starred) ? [starNote] : []),
      ...(runs.some((run) => run.leftOut) ? ["† Left out of statistics and voting."] : []),
      ...notes,
      ...(columns.flat().some((cell) => cell.emphasis) ? [emphasisNote] : []),
    ],
    empty: "No run has a score here yet.",
  };
}
