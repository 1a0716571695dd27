import { isStarredOn } from "@goldrun/analysis";
import { emphasisAmong } from "@goldrun/analysis/tables";
import { countedEntries, type Entry, type Leaderboard, scoringNote } from "./board-tables.ts";
import { scoreColumn } from "./scores.ts";
import type { SortableColumn, SortableTable } from "./sorting.ts";

export interface TitledBoard {
  title: string;
  /** Where the table has several phases. */
  phaseTitle?: string;
  leaderboard: Leaderboard;
}

type Score = { value: number; star: boolean } | undefined;

interface Series {
  column: SortableColumn;
  /** By `keyOf`. */
  scores: Map<string, Score>;
}

const keyOf = ({ kind, team, name }: Entry): string => `${kind} ${team ?? name}`;

function seriesOf({ title, phaseTitle, leaderboard }: TitledBoard): Series {
  const scores = new Map<string, Score>();
  for (const entry of countedEntries(leaderboard)) {
    const star = isStarredOn(leaderboard, entry);
    const held = scores.get(keyOf(entry));
    // A starred run stands in only for a team that has no official one.
    if (!held || (held.star && !star)) scores.set(keyOf(entry), { value: entry.score, star });
  }
  const { header, format } = scoreColumn(leaderboard.primary ?? "score");
  const group = phaseTitle ? `${phaseTitle}: ${header}` : header;
  const first = leaderboard.lowerIsBetter ? "ascending" : "descending";
  return {
    column: { key: `board.${leaderboard.phase}.${leaderboard.subtask}`, header: title, group, format, first },
    scores,
  };
}

/** Only for those on every board: a mean over fewer would reward leaving the hard ones out. */
function meanOf(shared: string, some: [Series, ...Series[]]): Series {
  const means = [...some[0].scores.keys()].map((key): [string, Score] => {
    const scores = some.flatMap((series) => series.scores.get(key) ?? []);
    const value = scores.reduce((sum, score) => sum + score.value, 0) / some.length;
    return [key, scores.length === some.length ? { value, star: scores.some(({ star }) => star) } : undefined];
  });
  return { column: { ...some[0].column, key: `mean.${shared}`, header: "Mean" }, scores: new Map(means) };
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
  const emphases = all.map(({ scores, column }) => {
    const official = [...scores].flatMap(([key, score]) =>
      score && !score.star && key.startsWith("run") ? score.value : [],
    );
    return emphasisAmong(official.length > 1 ? official : [], column.first === "ascending");
  });
  const points = ({ scores, column }: Series, key: string): number => {
    const score = scores.get(key);
    return score ? score.value * (column.first === "ascending" ? -1 : 1) : -Number.MAX_VALUE;
  };
  entries.sort(([a], [b]) => all.map((series) => points(series, b) - points(series, a)).find(Boolean) ?? 0);
  const hasStars = all.some(({ scores }) => [...scores.values()].some((score) => score?.star));
  const hasMean = all.some(({ column }) => column.key.startsWith("mean."));
  return {
    caption,
    columns: [{ key: "team", header: "Team", namesRow: true, first: "ascending" }, ...all.map(({ column }) => column)],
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
