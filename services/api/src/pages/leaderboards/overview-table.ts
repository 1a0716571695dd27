import { entriesOn, type Measure, metricColumn, oneForEachTeam, scoringNote, teamMeasure } from "@goldrun/analysis";
import { emphasisAmong } from "@goldrun/analysis/tables";
import type { Leaderboard } from "./board-tables.ts";
import type { SortableTable } from "./sorting.ts";

export interface TitledBoard {
  title: string;
  /** Where the table has several phases. */
  phaseTitle?: string;
  leaderboard: Leaderboard;
}

type Score = { value: number; star: boolean } | undefined;

interface Series extends Omit<Measure<never>, "of"> {
  /** By `keyOf`. */
  scores: Map<string, Score>;
}

const keyOf = ({ kind, team, name }: Leaderboard["rows"][number]): string => `${kind} ${team ?? name}`;

function seriesOf({ title, phaseTitle, leaderboard }: TitledBoard): Series {
  const counted = oneForEachTeam(entriesOn(leaderboard, leaderboard.rows));
  const { header, format } = metricColumn(leaderboard.primary ?? "score");
  return {
    key: `board.${leaderboard.phase}.${leaderboard.subtask}`,
    column: { header: title, group: phaseTitle ? `${phaseTitle}: ${header}` : header, format },
    best: leaderboard.lowerIsBetter ? "lowest" : "highest",
    // Of baselines with one name, the best.
    scores: new Map(counted.toReversed().map((entry) => [keyOf(entry), { value: entry.score, star: entry.starred }])),
  };
}

/** Only for those on every board: a mean over fewer would reward leaving the hard ones out. */
function meanOf(shared: string, some: [Series, ...Series[]]): Series {
  const means = [...some[0].scores.keys()].map((key): [string, Score] => {
    const scores = some.flatMap((series) => series.scores.get(key) ?? []);
    const value = scores.reduce((sum, score) => sum + score.value, 0) / some.length;
    return [key, scores.length === some.length ? { value, star: scores.some(({ star }) => star) } : undefined];
  });
  return { ...some[0], key: `mean.${shared}`, column: { ...some[0].column, header: "Mean" }, scores: new Map(means) };
}

/** Boards side by side, with a mean of those of a phase that share a metric. It is in the order of its first column. */
export function overviewTable(caption: string, boards: TitledBoard[], ownTeam?: string): SortableTable {
  const scored = boards.filter(({ leaderboard }) => leaderboard.primary);
  const sharedBy = ({ leaderboard }: TitledBoard): string => `${leaderboard.phase}.${leaderboard.primary}`;
  const all = [...new Set(scored.map(sharedBy))].flatMap((shared) => {
    const some = scored.filter((board) => sharedBy(board) === shared).map(seriesOf) as [Series, ...Series[]];
    return some.length > 1 ? [meanOf(shared, some), ...some] : some;
  });
  const entries = [
    ...new Map(boards.flatMap(({ leaderboard }) => leaderboard.rows.map((entry) => [keyOf(entry), entry] as const))),
  ];
  const emphases = all.map(({ scores, best }) => {
    const official = [...scores].flatMap(([key, score]) =>
      score && !score.star && key.startsWith("run") ? score.value : [],
    );
    return emphasisAmong(official, best === "lowest");
  });
  const points = ({ scores, best }: Series, key: string): number => {
    const score = scores.get(key);
    return score ? score.value * (best === "lowest" ? -1 : 1) : -Number.MAX_VALUE;
  };
  entries.sort(([a], [b]) => all.map((series) => points(series, b) - points(series, a)).find(Boolean) ?? 0);
  const hasStars = all.some(({ scores }) => [...scores.values()].some((score) => score?.star));
  const hasMean = all.some(({ key }) => key.startsWith("mean."));
  const measures = [teamMeasure, ...all];
  return {
    caption,
    measures,
    columns: measures.map(({ column }) => column),
    rows: entries.map(([key, { kind, team, name }]) => ({
      mark: kind === "baseline" ? "baseline" : team === ownTeam ? "own" : undefined,
      cells: [
        team ?? `Baseline: ${name}`,
        ...all.map(({ scores }, index) => {
          const score = scores.get(key);
          return score
            ? { ...score, emphasis: kind === "run" && !score.star ? emphases[index]?.(score.value) : undefined }
            : null;
        }),
      ],
    })),
    notes: [
      `Each team's run that counts on each board.${hasMean ? " A mean is given for those who are on all of its boards, and is no official rank." : ""}`,
      ...(hasStars ? ["* Not official: sent late, or after the answers were shown."] : []),
      ...boards.map(({ title, leaderboard }) => `${title}. ${scoringNote(leaderboard)}`),
    ],
    empty: "No run has a score here yet.",
  };
}
