import { and, eq, inArray, not } from "drizzle-orm";
import { syncBaselines } from "../baselines/sync-baselines.ts";
import { scoredFiles, underThisScorer } from "../boards/reference.ts";
import { boards } from "../boards/tables.ts";
import { lockTask, transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { mailOrganizers } from "../mail/post.ts";
import { evaluationJob, scoreBoardAgain, scoreRuns } from "../runs/score-runs.ts";
import { UNSETTLED } from "../runs/slots.ts";
import { runs } from "../runs/tables.ts";
import { tasks } from "../tasks/tables.ts";
import { type Board, boardWithId, currentTask, type Task } from "../tasks/task.ts";

/** At start: boards that were scored by another version of the scorer are staged, and baselines brought up to date. */
export async function adoptThisVersion(context: Context): Promise<void> {
  for (const { id } of await context.db.select({ id: tasks.id }).from(tasks).where(not(tasks.draft))) {
    await transact(context, async (work) => {
      await lockTask(work, { id }, "exclusive");
      const found = await currentTask(work, id);
      const stale = found.boards.filter(
        (board) => underThisScorer(board.staged ?? board.reference).hash !== (board.staged ?? board.reference).hash,
      );
      for (const board of stale) {
        await work.tx
          .update(boards)
          .set({ staged: underThisScorer(board.staged ?? board.reference) })
          .where(eq(boards.id, board.id));
      }
      const task = stale.length > 0 ? await currentTask(work, id) : found;
      for (const { id: boardId } of stale) await scoreWithThisVersion(work, task, boardWithId(task, boardId));
      for (const board of task.boards) await syncBaselines(work, task, board);
      if (stale.length > 0) {
        const text =
          "The site has a new version of the scorer, and every run is being scored again. Where a score changes, the leaderboard stays as it is until you apply the correction.";
        await mailOrganizers(work, task, "A new scorer version is staged", text);
      }
    });
  }
}

/** A verdict that the old version never gave has to come from this one. */
async function scoreWithThisVersion(work: Work, task: Task, board: Board): Promise<void> {
  const reference = underThisScorer(board.reference);
  const files = scoredFiles(reference);
  const unsettled = await work.tx
    .select()
    .from(runs)
    .where(and(eq(runs.boardId, board.id), inArray(runs.status, UNSETTLED)));
  if (files) {
    for (const run of unsettled) {
      await work.tx
        .update(runs)
        .set({ verdict: evaluationJob(work, task, files, run).hash })
        .where(eq(runs.id, run.id));
    }
    await scoreRuns(work, task, reference, unsettled);
  }
  if (board.staged) await scoreBoardAgain(work, task, board, board.staged);
}
