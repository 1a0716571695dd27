import { metricTitle } from "@goldrun/analysis";
import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { onBoard, type Query, to } from "../addresses.ts";
import { counted, FigureView, LinkButton, Notice, Tabs, TaskLayout, Time } from "../components/index.ts";
import { page } from "../framework/page.ts";
import { keepPage, recallPage } from "../framework/public-pages.ts";
import { boardAt, boardTitle } from "../tasks/boards.ts";
import {
  breakdownTable,
  chartOf,
  type Leaderboard,
  type Look,
  metricsOf,
  namesIn,
  resultsTable,
} from "./board-tables.ts";
import { BoardTabs } from "./board-tabs.tsx";
import { HowScored } from "./how-scored.tsx";
import { RankingTable } from "./ranking-table.tsx";
import { sorted } from "./sorting.ts";
import { TableFiles, tableFile } from "./table-files.tsx";

const FILE_WAIT_SECONDS = 30;
const VIEWS = { results: "Results", labels: "By label", slices: "Slices", chart: "Chart" };
type ViewName = keyof typeof VIEWS;

function viewsOf(leaderboard: Leaderboard): ViewName[] {
  const has = {
    results: true,
    labels: namesIn(leaderboard, "labels").length > 0,
    slices: namesIn(leaderboard, "slices").length > 0,
    chart: leaderboard.rows.length > 0,
  };
  return (Object.keys(VIEWS) as ViewName[]).filter((name) => has[name]);
}

function Caveats({
  leaderboard: { corrections, unscored, publishedAt },
  isHidden,
}: {
  leaderboard: Leaderboard;
  isHidden: boolean;
}): VNode {
  const corrected = corrections.at(-1);
  return (
    <>
      {!publishedAt && isHidden && (
        <Notice tone="warning">Only organizers can see this until the phase is published.</Notice>
      )}
      {corrected && (
        <Notice>
          These results were corrected on <Time at={corrected} />, so earlier copies may differ.
        </Notice>
      )}
      {unscored > 0 && <Notice>Not listed, for want of a current score: {counted(unscored, "accepted run")}.</Notice>}
    </>
  );
}

export const leaderboardPage = page({
  path: "/tasks/:task/subtasks/:subtask/leaderboard",
  guard: useCases.getLeaderboard,
  async show(visit) {
    const { query } = visit;
    const leaderboard = await visit.call(useCases.getLeaderboard);
    const known = recallPage(visit, leaderboard);
    if (known) return known;

    const [task, intervals] = await Promise.all([
      visit.call(useCases.getTask),
      // A file is kept and cited, so it waits for the intervals. A page shows what there is.
      visit.call(useCases.getIntervals, { phase: leaderboard.phase, wait: query.format ? FILE_WAIT_SECONDS : 0 }),
    ]);
    const board = boardAt(task, leaderboard);
    const title = boardTitle(task, board.place);
    const byTeam = query.runs === "teams";
    const look: Look = { leaderboard, title: `${task.title}, ${title}`, you: task.you, byTeam, intervals };
    const views = viewsOf(leaderboard);
    const view = views.find((name) => name === query.view) ?? "results";
    const breakdown = view === "labels" || view === "slices" ? view : undefined;
    const metrics = breakdown ? metricsOf(leaderboard, breakdown) : [];
    const metric = metrics.find((name) => name === query.metric) ?? metrics[0];

    const chosen = { view: query.view && view, runs: byTeam ? "teams" : undefined, metric: query.metric && metric };
    const addressWith = (change: Query): string =>
      to.leaderboard(board.place, { ...chosen, sort: query.sort, order: query.order, ...change });
    const unsorted = { sort: undefined, order: undefined };
    const table = sorted(
      breakdown && metric ? breakdownTable(look, breakdown, metric) : resultsTable(look),
      query,
      addressWith,
    );
    if (query.format)
      return tableFile(
        table,
        `${task.slug}-${board.place.phase}-${board.place.subtask}-${breakdown ?? "results"}`,
        query.format,
      );

    const teams = new Set(leaderboard.rows.flatMap((entry) => entry.team ?? [])).size;
    const runs = leaderboard.rows.filter(({ kind }) => kind === "run").length;
    const mayCompare = leaderboard.scoring.as !== "external" && leaderboard.rows.length > 1;
    const content = (
      <TaskLayout
        task={task}
        section="leaderboards"
        title={title}
        lead={`${counted(runs, "run")} from ${counted(teams, "team")}${leaderboard.official ? "" : " · unofficial"}`}
        actions={mayCompare && <LinkButton href={onBoard(board.place, "/compare")}>Compare two runs</LinkButton>}
        waiting={intervals.status === "pending"}
        above={<BoardTabs task={task} current={board} />}
      >
        <Caveats leaderboard={leaderboard} isHidden={board.phase.scores !== "live"} />
        {leaderboard.rows.length > 0 && (
          <div class="row spread">
            <Tabs
              label="Views"
              tabs={views.map((name) => ({
                label: VIEWS[name],
                href: addressWith({ ...unsorted, metric: undefined, view: name === "results" ? undefined : name }),
                current: name === view,
              }))}
            />
            {breakdown && (
              <Tabs
                label="Metrics"
                tabs={metrics.map((name) => ({
                  label: metricTitle(name),
                  href: addressWith({ ...unsorted, metric: name }),
                  current: name === metric,
                }))}
              />
            )}
            <Tabs
              label="Which runs"
              tabs={[
                { label: "All runs", href: addressWith({ runs: undefined }), current: !byTeam },
                { label: "One for each team", href: addressWith({ runs: "teams" }), current: byTeam },
              ]}
            />
          </div>
        )}
        {view === "chart" ? (
          <div class="card chart">
            <FigureView figure={chartOf(look)} />
          </div>
        ) : (
          <RankingTable table={table} />
        )}
        {intervals.status === "pending" && (
          <p class="quiet">The intervals are being worked out, and will appear here.</p>
        )}
        {leaderboard.rows.length > 0 && <TableFiles addressWith={addressWith} />}
        <HowScored leaderboard={leaderboard} address={visit.origin + addressWith({})} />
      </TaskLayout>
    );
    return intervals.status === "ready" ? keepPage(visit, leaderboard, content) : content;
  },
});
