import { lossTable } from "@goldrun/analysis";
import { useCases } from "@goldrun/platform";
import { onBoard, to } from "../addresses.ts";
import { Card, counted, Empty, LinkButton, TableView } from "../components/index.ts";
import { page } from "../framework/page.ts";
import { ManageLayout, readTask } from "../manage/manage-layout.tsx";
import { boardAt, boardTitle } from "../tasks/boards.ts";
import { SilverForm } from "./silver-form.tsx";
import { PAGE_WAIT_SECONDS, Unready } from "./unready.tsx";

export const silverPage = page({
  path: "/tasks/:task/subtasks/:subtask/silver",
  guard: useCases.getVoting,
  async show(visit) {
    const { phase, votes, format, documents } = visit.query;
    const order = { votes, format, documents };
    const voting = await visit.call(useCases.getVoting, { phase });
    // With no number of votes the page only asks for one.
    const [state, task, leaderboard] = await Promise.all([
      votes ? visit.call(useCases.getSilverCorpus, { phase, ...order, wait: PAGE_WAIT_SECONDS }) : undefined,
      readTask(visit),
      visit.call(useCases.getLeaderboard),
    ]);
    const board = boardAt(task, leaderboard);
    const corpus = state?.corpus;
    return (
      <ManageLayout
        task={task}
        part="analysis"
        title="Silver corpus"
        lead={<a href={onBoard(board.place, "/analysis")}>{boardTitle(task, board.place)}</a>}
        waiting={state?.status === "pending"}
      >
        {voting.voters.length > 0 ? (
          <SilverForm place={board.place} voting={voting} />
        ) : (
          <Empty title="There is no vote yet">That takes an official run.</Empty>
        )}
        {state && <Unready state={state} what="The corpus" task={task} />}
        {corpus?.annotations === 0 && (
          <Empty title="No annotation has that many votes">
            {documents === "all"
              ? "Ask for fewer votes."
              : "Ask for fewer votes. If the runs annotate no background documents, take the scored ones too."}
          </Empty>
        )}
        {corpus && corpus.annotations > 0 && (
          <Card title={`${counted(corpus.annotations, "annotation")}, each with its votes`}>
            {documents !== "all" && !leaderboard.publishedAt && (
              <p>It tells the background documents from the scored ones, so keep it from teams until publication.</p>
            )}
            <p>
              <LinkButton href={to.download(onBoard(board.place, "/silver/file", order))} look="primary">
                Download the corpus
              </LinkButton>
            </p>
          </Card>
        )}
        {corpus && corpus.losses.length > 0 && <TableView table={lossTable(corpus.losses)} />}
      </ManageLayout>
    );
  },
});
