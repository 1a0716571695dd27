import {
  entriesOn,
  fullName,
  intervalColumn,
  isRanked,
  metricColumn,
  metricTitle,
  spellScore,
} from "@goldrun/analysis";
import { intervalChart } from "@goldrun/analysis/figures";
import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  Button,
  Empty,
  FigureView,
  Notice,
  type PageTable,
  Select,
  TableView,
  TaskLayout,
} from "../components/index.ts";
import { page } from "../framework/page.ts";
import { boardAt, boardTitle } from "../tasks/boards.ts";
import type { View } from "../views.ts";
import { PAGE_WAIT_SECONDS, Unready } from "./unready.tsx";

type Comparison = NonNullable<View<"getComparison">["comparison"]>;

function Compared({ comparison }: { comparison: Comparison }): VNode {
  const { metric, a, b, significant, verdict, notes } = comparison;
  const table: PageTable = {
    caption: "The two runs",
    columns: [{ header: "Run", namesRow: true }, metricColumn(metric), intervalColumn(metric)],
    rows: [a, b].map(({ name, score, interval }) => ({ cells: [name, score, interval] })),
    notes: [...notes, "The test is paired, so runs can differ significantly though their intervals overlap."],
  };
  const caption = `${metricTitle(metric)} with 95% intervals`;
  return (
    <>
      <Notice
        tone={significant ? "success" : "info"}
        title={significant ? "The difference is more than chance" : "The difference could be chance"}
      >
        <p>{verdict}</p>
      </Notice>
      <TableView table={table} hideCaption />
      <div class="card chart">
        <FigureView figure={intervalChart({ caption, metric, entries: [a, b] })} />
      </div>
    </>
  );
}

export const comparePage = page({
  path: "/tasks/:task/subtasks/:subtask/compare",
  guard: useCases.getComparison,
  async show(visit) {
    const leaderboard = await visit.call(useCases.getLeaderboard);
    const task = await visit.call(useCases.getTask);
    const { rows, phase, primary } = leaderboard;
    const board = boardAt(task, leaderboard);
    // At first, the two leading teams.
    const leaders = entriesOn(leaderboard, rows).filter((row) => row.teamRank !== null && isRanked(row));
    const ids = [...leaders, ...rows].map(({ runId }) => runId);
    const a = visit.query.a || ids.find((id) => id !== visit.query.b);
    const b = visit.query.b || ids.find((id) => id !== a);
    const state =
      a && b && a !== b
        ? await visit.call(useCases.getComparison, { phase, a, b, wait: PAGE_WAIT_SECONDS })
        : undefined;
    const options = rows.map((row) => ({
      value: row.runId,
      label: `${spellScore(row.score, primary ?? "")} · ${fullName(row)}`,
    }));
    return (
      <TaskLayout
        task={task}
        section="leaderboards"
        title="Compare two runs"
        lead={boardTitle(task, board.place)}
        above={<a href={to.leaderboard(board.place)}>← The leaderboard</a>}
        waiting={state?.status === "pending"}
      >
        {rows.length < 2 ? (
          <Empty title="There is nothing to compare">That takes two runs on the leaderboard.</Empty>
        ) : (
          <form method="get" class="choosing">
            <input type="hidden" name="phase" value={phase} />
            <Select name="a" label="One run" options={options} value={a} />
            <Select name="b" label="Another" options={options} value={b} />
            <Button>Compare</Button>
          </form>
        )}
        {a && a === b && <Notice tone="warning">Choose two different runs.</Notice>}
        {state && <Unready state={state} what="The comparison" task={task} />}
        {state?.comparison && <Compared comparison={state.comparison} />}
      </TaskLayout>
    );
  },
});
