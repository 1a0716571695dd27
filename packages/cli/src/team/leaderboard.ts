import {
  entriesOn,
  leaderboardTable,
  type Measure,
  metricMeasure,
  nameMeasure,
  rankMeasure,
  scoringNote,
  shownMetrics,
  teamMeasure,
} from "@goldrun/analysis";
import { type Table, toCsv, toLatex, toMarkdown } from "@goldrun/analysis/tables";
import { metricOf } from "@goldrun/scoring/library";
import { boardRoute, findBoard } from "../client/boards.ts";
import { connect } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { show } from "../show.ts";

const FORMATS = { csv: toCsv, markdown: toMarkdown, latex: toLatex };

function tableOf(board: View<"getLeaderboard">): Table {
  const runs = entriesOn(board, board.rows);
  const results = runs.map((run) => run.metrics);
  const metrics = shownMetrics(board.scoring.as, board.primary, results);
  type Run = (typeof runs)[number];
  const measures: Measure<Run>[] = [
    rankMeasure("rank"),
    rankMeasure("teamRank", "Team rank"),
    teamMeasure,
    nameMeasure,
    { key: "timing", column: { header: "Timing" }, of: (run) => (run.kind === "run" ? run.timing : null) },
    // In a terminal the eye lands on the last column, so the primary metric goes there.
    ...[...metrics.slice(1), ...metrics.slice(0, 1)].map((name) =>
      metricMeasure(board, name, (run: Run) => metricOf(run, name)),
    ),
  ];
  const notes = [
    ...(board.official ? [] : ["This board is unofficial: it ranks every run, whenever it came."]),
    ...(board.unscored > 0 ? [`Accepted runs that have no score yet: ${board.unscored}.`] : []),
    scoringNote(board),
  ];
  return leaderboardTable(`${board.task}/${board.subtask}, phase ${board.phase}`, runs, measures, { notes });
}

export async function showLeaderboard(
  target: string,
  flags: { phase?: string; format?: keyof typeof FORMATS; json?: boolean },
): Promise<void> {
  const site = connect();
  const { board } = await findBoard(site, target, flags.phase);
  const leaderboard = await site.get<View<"getLeaderboard">>(boardRoute(board, "leaderboard"));
  const table = tableOf(leaderboard);
  if (flags.format) console.log(FORMATS[flags.format](table).replace(/\n$/, ""));
  else show(flags, leaderboard, [table]);
}
