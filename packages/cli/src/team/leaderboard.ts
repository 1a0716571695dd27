import { headlineMetrics, isStarredOn, markOn, metricColumn } from "@goldrun/analysis";
import { type Table, toCsv, toLatex, toMarkdown } from "@goldrun/analysis/tables";
import { metricOf, resolveOptions, type ScoreSpec } from "@goldrun/scoring/library";
import { boardRoute, findBoard } from "../client/boards.ts";
import { connect } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { show } from "../show.ts";
import { SCORE_FORMAT, spellTime } from "./run-text.ts";

const FORMATS = { csv: toCsv, markdown: toMarkdown, latex: toLatex };

function leaderboardTable(board: View<"getLeaderboard">): Table {
  const { rows, primary, scoring, corrections, unscored } = board;
  const shown =
    scoring.as === "external"
      ? Object.keys(rows[0]?.metrics ?? {})
      : headlineMetrics(resolveOptions(scoring.as as ScoreSpec));
  const metrics = [...shown.filter((name) => name !== primary), ...(primary ? [primary] : [])];
  const isStarred = (row: (typeof rows)[number]): boolean => isStarredOn(board, row);
  return {
    caption: `${board.task}/${board.subtask}, phase ${board.phase}`,
    columns: [
      { header: "Rank", format: "integer" },
      { header: "Team rank", format: "integer" },
      { header: "Team" },
      { header: "Run" },
      { header: "Timing" },
      ...metrics.map((name) => metricColumn(name, SCORE_FORMAT)),
    ],
    rows: rows.map((row) => ({
      mark: markOn(board, row),
      cells: [
        { value: row.rank, star: isStarred(row) },
        row.teamRank,
        row.team ?? "(baseline)",
        row.name,
        row.kind === "run" ? row.timing : null,
        ...metrics.map((name) => metricOf(row, name)).map((value) => (Number.isNaN(value) ? null : value)),
      ],
    })),
    notes: [
      rows.some(isStarred) && "* Unofficial, with the rank that it would have had.",
      !board.official && "This board is unofficial: it ranks every run, whenever it came.",
      unscored > 0 && `Accepted runs that have no score yet: ${unscored}.`,
      corrections.length > 0 && `Corrected at ${corrections.map(spellTime).join(", ")}.`,
      `Ranked by ${primary}, ${board.lowerIsBetter ? "lowest" : "highest"} first. Scorer ${scoring.scorer}, reference ${scoring.reference}.`,
    ].filter((note) => note !== false),
    empty: "No run has a score yet.",
  };
}

export async function showLeaderboard(
  target: string,
  flags: { phase?: string; format?: keyof typeof FORMATS; json?: boolean },
): Promise<void> {
  const site = connect();
  const { board } = await findBoard(site, target, flags.phase);
  const leaderboard = await site.get<View<"getLeaderboard">>(boardRoute(board, "leaderboard"));
  const table = leaderboardTable(leaderboard);
  if (flags.format) console.log(FORMATS[flags.format](table).replace(/\n$/, ""));
  else show(flags, leaderboard, [table]);
}
