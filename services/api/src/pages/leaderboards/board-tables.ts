import { isRankedOn, isStarredOn, markOn, metricTitle } from "@goldrun/analysis";
import { type Figure, intervalChart } from "@goldrun/analysis/figures";
import { type Cell, emphasisAmong, type Row } from "@goldrun/analysis/tables";
import { lowerIsBetter, metricOf } from "@goldrun/scoring";
import { to } from "../addresses.ts";
import type { TaskView, View } from "../views.ts";
import { metricsIn, scoreColumn, shownMetrics } from "./scores.ts";
import type { SortableColumn, SortableTable } from "./sorting.ts";

export type Leaderboard = View<"getLeaderboard">;
export type Entry = Leaderboard["rows"][number];

/** One way of looking at a leaderboard. */
export interface Look {
  leaderboard: Leaderboard;
  title: string;
  you: TaskView["you"];
  /** Only the one run of each team that counts. */
  byTeam: boolean;
  intervals: View<"getIntervals">;
}

interface Measure {
  column: SortableColumn;
  of(entry: Entry): number | [number, number] | null | undefined;
}

const STAR_NOTE =
  "* Sent late or after the answers were shown: not official, and given the rank that it would have had.";

function markOf({ leaderboard, you }: Look, entry: Entry): "baseline" | "own" | "unofficial" | undefined {
  return markOn(leaderboard, entry) ?? (entry.team === you.team?.name ? "own" : undefined);
}

/** Of a team's starred runs, a list of teams has only the best. */
export function countedEntries(leaderboard: Leaderboard): Entry[] {
  const seen = new Set<string>();
  return leaderboard.rows.filter((entry) => {
    if (entry.kind === "baseline") return true;
    const key = `${isStarredOn(leaderboard, entry)} ${entry.team}`;
    return entry.teamRank !== null && !seen.has(key) && seen.add(key);
  });
}

const rangesOf = ({ intervals }: Look): Map<string, Look["intervals"]["runs"][number]> =>
  new Map(intervals.runs.map((run) => [run.runId, run]));

const entriesOf = ({ leaderboard, byTeam }: Look): Entry[] => (byTeam ? countedEntries(leaderboard) : leaderboard.rows);

export function scoringNote({ scoring, primary, lowerIsBetter: lower, corrections }: Leaderboard): string {
  const as =
    scoring.as === "external"
      ? "the organizers' script"
      : typeof scoring.as === "string"
        ? scoring.as
        : "the task's own options";
  const order = primary ? `Ranked by ${metricTitle(primary)}, ${lower ? "lowest" : "highest"} first. ` : "";
  const corrected = corrections.at(-1)?.toISOString().slice(0, 10);
  return `${order}Scored with ${as} (scorer ${scoring.scorer}, reference ${scoring.reference}).${corrected ? ` Corrected on ${corrected}.` : ""}`;
}

function measure(key: string, metric: string, of: Measure["of"], more: Partial<SortableColumn> = {}): Measure {
  return {
    column: { ...scoreColumn(metric), key, first: lowerIsBetter(metric) ? "ascending" : "descending", ...more },
    of,
  };
}

function tableOf(look: Look, what: string, measures: Measure[], notes: string[] = []): SortableTable {
  const { leaderboard, you, byTeam } = look;
  const entries = entriesOf(look);
  const isRanked = (entry: Entry): boolean => isRankedOn(leaderboard, entry);
  const cellMakers = measures.map(({ column, of }) => {
    const contenders = entries
      .filter(isRanked)
      .map(of)
      .filter((value) => Number.isFinite(value)) as number[];
    const isContest = column.format !== "integer" && new Set(contenders).size > 1;
    const emphasis = emphasisAmong(contenders, column.first === "ascending");
    return (entry: Entry): Cell => {
      const value = of(entry) ?? null;
      if (typeof value !== "number") return value;
      return Number.isNaN(value)
        ? null
        : { value, emphasis: isContest && isRanked(entry) ? emphasis(value) : undefined };
    };
  });
  const rowOf = (entry: Entry): Row => ({
    mark: markOf(look, entry),
    cells: [
      { value: byTeam ? entry.teamRank : entry.rank, star: isStarredOn(leaderboard, entry) },
      entry.team ?? "Baseline",
      { value: entry.name, href: you.organizer || entry.team === you.team?.name ? to.run(entry.runId) : undefined },
      ...cellMakers.map((cellOf) => cellOf(entry)),
    ],
  });
  return {
    caption: `${look.title}: ${what}, ${byTeam ? "one run of each team" : "all runs"}`,
    columns: [
      { key: "rank", header: "Rank", format: "integer", first: "ascending" },
      { key: "team", header: "Team", namesRow: true, first: "ascending" },
      { key: "run", header: "Run", first: "ascending" },
      ...measures.map(({ column }) => column),
    ],
    rows: entries.map(rowOf),
    notes: [
      ...(entries.some((entry) => isStarredOn(leaderboard, entry)) ? [STAR_NOTE] : []),
      ...notes,
      `${scoringNote(leaderboard)} The best value is bold, and the second best underlined.`,
    ],
    empty: "No run has a score here yet.",
  };
}

export function resultsTable(look: Look): SortableTable {
  const { leaderboard, intervals, byTeam } = look;
  const ranges = rangesOf(look);
  const { scoring, primary, rows } = leaderboard;
  const metrics = shownMetrics(
    scoring.as,
    primary,
    rows.map((entry) => entry.metrics),
  );
  const measures = metrics.map((name) => measure(name, name, (entry) => metricOf(entry, name)));
  // An organizer's script says for itself which way is better.
  if (measures[0]) measures[0].column.first = leaderboard.lowerIsBetter ? "ascending" : "descending";
  if (!primary || ranges.size === 0) return tableOf(look, "results", measures);
  const interval = measure("interval", primary, ({ runId }) => ranges.get(runId)?.interval, { header: "95% interval" });
  const rankRange: Measure = {
    column: { key: "ranks", header: "Rank range", format: "integer", first: "ascending" },
    of: ({ runId }) => ranges.get(runId)?.rankRange,
  };
  // A range of ranks is among all runs, so it would mislead beside a team's rank.
  measures.splice(1, 0, interval, ...(byTeam ? [] : [rankRange]));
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
  const overall = hasOverall ? [measure(metric, metric, (entry) => entry.metrics[metric], { header: "All" })] : [];
  const parts = names.map((name) =>
    measure(`${name}.${metric}`, metric, (entry) => entry[breakdown][name]?.[metric], { header: name }),
  );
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
    metric: metricTitle(primary),
    format: scoreColumn(primary).format,
    entries: entriesOf(look).map((entry) => ({
      name: `${entry.team ?? "Baseline"}: ${entry.name}${isStarredOn(leaderboard, entry) ? "*" : ""}`,
      score: entry.score,
      interval: ranges.get(entry.runId)?.interval,
      mark: markOf(look, entry),
    })),
  });
}
