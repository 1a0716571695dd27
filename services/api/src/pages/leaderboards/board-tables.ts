import {
  countedEntries,
  entriesOn,
  fullName,
  intervalColumn,
  leaderboardTable,
  type Measure,
  markOf,
  metricMeasure,
  metricsIn,
  metricTitle,
  nameMeasure,
  rankMeasure,
  scoringNote,
  shownMetrics,
  teamMeasure,
} from "@goldrun/analysis";
import { type Figure, intervalChart } from "@goldrun/analysis/figures";
import type { Cell } from "@goldrun/analysis/tables";
import { metricOf } from "@goldrun/scoring";
import { to } from "../addresses.ts";
import type { TaskView, View } from "../views.ts";
import type { SortableTable } from "./sorting.ts";

export type Leaderboard = View<"getLeaderboard">;
type Entry = Leaderboard["rows"][number] & { starred: boolean };

/** One way of looking at a leaderboard. */
export interface Look {
  leaderboard: Leaderboard;
  title: string;
  you: TaskView["you"];
  /** Only the one run of each team that counts. */
  byTeam: boolean;
  intervals: View<"getIntervals">;
}

const rangesOf = ({ intervals }: Look): Map<string, Look["intervals"]["runs"][number]> =>
  new Map(intervals.runs.map((run) => [run.runId, run]));

function entriesOf({ leaderboard, byTeam }: Look): Entry[] {
  const entries = entriesOn(leaderboard, leaderboard.rows);
  return byTeam ? countedEntries(entries) : entries;
}

function tableOf(look: Look, what: string, results: Measure<Entry>[], notes: string[] = []): SortableTable {
  const { leaderboard, you, byTeam } = look;
  const ownTeam = you.team?.name;
  const linked = ({ name, team, runId }: Entry): Cell => ({
    value: name,
    href: you.organizer || team === ownTeam ? to.run(runId) : undefined,
  });
  const measures: Measure<Entry>[] = [
    { ...rankMeasure(byTeam ? "teamRank" : "rank"), key: "rank" },
    teamMeasure,
    { ...nameMeasure, of: linked },
    ...results,
  ];
  const caption = `${look.title}: ${what}, ${byTeam ? "one run of each team" : "all runs"}`;
  const more = { notes: [...notes, scoringNote(leaderboard)], ownTeam };
  return { ...leaderboardTable(caption, entriesOf(look), measures, more), measures };
}

export function resultsTable(look: Look): SortableTable {
  const { leaderboard, intervals, byTeam } = look;
  const ranges = rangesOf(look);
  const { scoring, primary, rows } = leaderboard;
  const results = rows.map((entry) => entry.metrics);
  const [first, ...others] = shownMetrics(scoring.as, primary, results).map((name) =>
    metricMeasure(leaderboard, name, (entry: Entry) => metricOf(entry, name)),
  );
  if (!first || ranges.size === 0) return tableOf(look, "results", first ? [first, ...others] : []);
  const interval: Measure<Entry> = {
    key: "interval",
    column: intervalColumn(first.key),
    of: ({ runId }) => ranges.get(runId)?.interval,
    best: first.best,
  };
  const rankRange: Measure<Entry> = {
    key: "ranks",
    column: { header: "Rank range", format: "integer" },
    of: ({ runId }) => ranges.get(runId)?.rankRange,
  };
  // A range of ranks is among all runs, so it would mislead beside a team's rank.
  const measures = [first, interval, ...(byTeam ? [] : [rankRange]), ...others];
  return tableOf(look, "results", measures, byTeam ? intervals.notes.slice(0, 1) : intervals.notes);
}

export type Breakdown = "labels" | "slices";

export const namesIn = ({ rows }: Leaderboard, breakdown: Breakdown): string[] =>
  [...new Set(rows.flatMap((entry) => Object.keys(entry[breakdown])))].sort();

export const metricsOf = ({ rows }: Leaderboard, breakdown: Breakdown): string[] =>
  metricsIn(rows.flatMap((entry) => Object.values(entry[breakdown])));

const SLICES: Record<string, string> = {
  "train-filtered": "mentions whose text is not in the training data",
  "train-filtered-0.2": "mentions at an edit distance of at least 0.2 from every training mention",
  "unseen-codes": "mentions with a code that the training data lacks",
  "dictionary-filtered": "mentions whose text is not in the gazetteer",
  "dictionary-filtered-0.2": "mentions at an edit distance of at least 0.2 from every term of the gazetteer",
};

/** One metric, overall and for each label or slice. */
export function breakdownTable(look: Look, breakdown: Breakdown, metric: string): SortableTable {
  const names = namesIn(look.leaderboard, breakdown);
  const hasOverall = look.leaderboard.rows.some((entry) => metric in entry.metrics);
  const part = (key: string, header: string, read: (entry: Entry) => number | undefined): Measure<Entry> => {
    const measure = metricMeasure(look.leaderboard, metric, read);
    return { ...measure, key, column: { ...measure.column, header } };
  };
  const overall = hasOverall ? [part(metric, "All", (entry) => entry.metrics[metric])] : [];
  const parts = names.map((name) => part(`${name}.${metric}`, name, (entry) => entry[breakdown][name]?.[metric]));
  const explained = breakdown === "slices" ? names.filter((name) => Object.hasOwn(SLICES, name)) : [];
  const what = `${metricTitle(metric)} by ${breakdown === "labels" ? "label" : "slice"}`;
  return tableOf(
    look,
    what,
    [...overall, ...parts],
    explained.map((name) => `${name}: ${SLICES[name]}.`),
  );
}

export function chartOf(look: Look): Figure {
  const { leaderboard } = look;
  const ranges = rangesOf(look);
  const primary = leaderboard.primary ?? "score";
  const bars = ranges.size > 0 ? ", with 95% intervals" : "";
  return intervalChart({
    caption: `${metricTitle(primary)} of each run${bars}. Baselines are grey, and unofficial runs hollow.`,
    metric: primary,
    entries: entriesOf(look).map((entry) => ({
      name: `${fullName(entry)}${entry.starred ? "*" : ""}`,
      score: entry.score,
      interval: ranges.get(entry.runId)?.interval,
      mark: markOf(entry, look.you.team?.name),
    })),
  });
}
