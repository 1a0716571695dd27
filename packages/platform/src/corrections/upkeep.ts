import { isNotNull } from "drizzle-orm";
import { recordInAudit } from "../audit/record.ts";
import { asksTheSame } from "../boards/reference.ts";
import { boards } from "../boards/tables.ts";
import { lockTask, reading, transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { currentTask, type Task } from "../tasks/task.ts";
import { applyStaged, outstanding, previewCorrection, type StagedBoard, stagedBoards } from "./correction.ts";

/** The corrections that were found to change a score, by board and reference. They wait for an organizer. */
const awaitingOrganizer = new Set<string>();

async function isHarmless(work: Work, board: StagedBoard): Promise<boolean> {
  const key = `${board.id} ${board.reference.hash} ${board.staged.hash}`;
  if (awaitingOrganizer.has(key) || !asksTheSame(board.reference, board.staged)) return false;
  const { waiting, failed } = await outstanding(work, board);
  if (waiting + failed > 0) return false;
  if ((await previewCorrection(work, board)).changesScores) awaitingOrganizer.add(key);
  return !awaitingOrganizer.has(key);
}

/** A new scorer version, or new texts or training data, needs no organizer where it changes no score. */
export async function applyHarmlessCorrections(context: Context): Promise<void> {
  const staged = await context.db
    .select({ id: boards.id, taskId: boards.taskId })
    .from(boards)
    .where(isNotNull(boards.staged));
  for (const { id, taskId } of staged) {
    const ifHarmless = async (work: Work): Promise<[Task, StagedBoard] | undefined> => {
      const task = await currentTask(work, taskId);
      const board = stagedBoards(task).find((known) => known.id === id);
      return board && (await isHarmless(work, board)) ? [task, board] : undefined;
    };
    if (!(await ifHarmless(reading(context)))) continue;
    await transact(context, async (work) => {
      await lockTask(work, { id: taskId }, "exclusive");
      const [task, board] = (await ifHarmless(work)) ?? [];
      if (!task || !board) return;
      await applyStaged(work, task, board, false);
      await recordInAudit(work, "applyCorrection", { boards: [board.key], changesScores: false });
    });
  }
}
