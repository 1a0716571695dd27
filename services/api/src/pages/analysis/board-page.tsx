import {
  entriesOn,
  isRanked,
  markOf,
  metricColumn,
  sharedErrorTables,
  votingChart,
  votingTable,
} from "@goldrun/analysis";
import { useCases } from "@goldrun/platform";
import { resolveOptions, type ScoreSpec } from "@goldrun/scoring";
import type { VNode } from "preact";
import { type BoardPlace, onBoard, to } from "../addresses.ts";
import {
  ActionButton,
  Empty,
  elementCell,
  FigureView,
  type PageTable,
  Section,
  TableView,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { ManageLayout, readTask } from "../manage/manage-layout.tsx";
import { boardAt, boardTitle } from "../tasks/boards.ts";
import type { View } from "../views.ts";
import { SilverForm } from "./silver-form.tsx";
import { PAGE_WAIT_SECONDS, Unready } from "./unready.tsx";

type Leaderboard = View<"getLeaderboard">;

const SHARED_SHOWN = 15;

function runsTable(leaderboard: Leaderboard, voters: string[]): PageTable {
  const { rows, primary } = leaderboard;
  return {
    caption: "Runs",
    columns: [{ header: "Run", namesRow: true }, metricColumn(primary ?? ""), { header: "In statistics and voting" }],
    rows: entriesOn(leaderboard, rows).map((row) => {
      const { runId, kind, team, name, score } = row;
      const votes = voters.includes(runId);
      const choice = (
        <div class="row spread">
          {votes ? "Yes" : <strong>Left out</strong>}
          <ActionButton action={to.run(runId, "/left-out")} values={{ leftOut: `${votes}` }} small>
            {votes ? "Leave out" : "Put back"}
            <span class="visually-hidden">{` ${team}: ${name}`}</span>
          </ActionButton>
        </div>
      );
      const never = kind === "run" ? "No: unofficial" : "No: a baseline";
      return {
        cells: [
          { value: `${team ?? "Baseline"}: ${name}`, href: to.run(runId, "/errors") },
          score,
          isRanked(row) ? elementCell(choice) : never,
        ],
        mark: markOf(row),
      };
    }),
    notes: ["A run that is left out keeps its score, its rank and its interval. A run's name leads to its errors."],
    empty: "No run has been accepted yet.",
  };
}

function Voting({ scores, leaderboard }: { scores: View<"getVoting">["scores"]; leaderboard: Leaderboard }): VNode {
  if (scores.length === 0) return <Empty title="There is no vote yet">That takes two official runs.</Empty>;
  const options = resolveOptions(leaderboard.scoring.as as ScoreSpec);
  const caption = "Scores for each number of votes";
  return (
    <>
      <TableView table={votingTable(caption, options, scores)} hideCaption />
      <div class="card chart">
        <FigureView figure={votingChart(caption, options, scores)} />
      </div>
    </>
  );
}

function Shared({
  errors,
  place,
}: {
  errors: NonNullable<View<"getSharedErrors">["errors"]>;
  place: BoardPlace;
}): VNode {
  if (errors.teams < 2) return <Empty title="Nothing is shared yet">That takes official runs of two teams.</Empty>;
  const lists = ["missed-by-all", "found-by-most"];
  return (
    <>
      <p>Where the teams agree against the gold, the gold may be at fault.</p>
      {sharedErrorTables(errors, SHARED_SHOWN).map((table, index) => (
        <>
          <TableView table={table} />
          {table.rows.length > 0 && (
            <p>
              <a href={to.download(onBoard(place, "/shared-errors.csv", { list: lists[index] }))}>
                Download the whole list (CSV)<span class="visually-hidden">: {table.caption}</span>
              </a>
            </p>
          )}
        </>
      ))}
    </>
  );
}

export const boardAnalysisPage = page({
  path: "/tasks/:task/subtasks/:subtask/analysis",
  guard: useCases.getVoting,
  async show(visit) {
    const voting = await visit.call(useCases.getVoting, { phase: visit.query.phase, wait: PAGE_WAIT_SECONDS });
    const [task, leaderboard, shared] = await Promise.all([
      readTask(visit),
      visit.call(useCases.getLeaderboard),
      visit.call(useCases.getSharedErrors, { phase: visit.query.phase }),
    ]);
    const board = boardAt(task, leaderboard);
    return (
      <ManageLayout
        task={task}
        part="analysis"
        title={boardTitle(task, board.place)}
        lead="Voting, the silver corpus and errors across teams"
        waiting={voting.status === "pending" || shared.status === "pending"}
      >
        <Section title="Runs" id="runs">
          <TableView table={runsTable(leaderboard, voting.voters)} hideCaption />
        </Section>
        <Section title="Voting">
          <Unready state={voting} what="The vote" task={task} />
          {voting.status === "ready" && <Voting scores={voting.scores} leaderboard={leaderboard} />}
        </Section>
        {voting.voters.length > 0 && (
          <Section title="Silver corpus">
            <SilverForm place={board.place} voting={voting} />
          </Section>
        )}
        {shared.errors && (
          <Section title="Errors across teams">
            <Shared errors={shared.errors} place={board.place} />
          </Section>
        )}
      </ManageLayout>
    );
  },
});

export const leaveOutForm = form({
  path: "/runs/:id/left-out",
  guard: useCases.leaveOutRun,
  async submit(visit) {
    const run = await visit.call(useCases.leaveOutRun);
    const now = run.leftOut ? "is left out of" : "is back in";
    return redirect(onBoard(run, "/analysis"), `${run.team}: ${run.name} ${now} statistics and voting.`);
  },
});
