import { baselines } from "@goldrun/baselines";
import { and, eq, isNull, type SQL } from "drizzle-orm";
import { scoredFiles } from "../boards/reference.ts";
import { reviseBoards } from "../boards/revise.ts";
import type { Work } from "../calls/work.ts";
import { job } from "../derivations/derivation.ts";
import { request, statesOf } from "../derivations/request.ts";
import type { DerivationRow } from "../derivations/tables.ts";
import type { StoredFile } from "../files/store-file.ts";
import { readingLimits } from "../runs/reading-limits.ts";
import { recordRun } from "../runs/record-run.ts";
import { runs } from "../runs/tables.ts";
import { type Board, boardWithId, currentTask, type Task } from "../tasks/task.ts";
import { buildBaselineRun } from "./build-baseline-run.ts";
import { builtBaselines } from "./tables.ts";

type Built = typeof builtBaselines.$inferSelect;

const thisOne = ({ boardId, name }: Built): SQL | undefined =>
  and(eq(builtBaselines.boardId, boardId), eq(builtBaselines.name, name));

/** Makes the board's built-in baselines those that the task names, built from what participants now have. */
export async function syncBaselines(work: Work, task: Task, board: Board): Promise<void> {
  const files = scoredFiles(board.reference);
  const released = files && { ...files.released, mentions: board.reference.mentions };
  const limits = readingLimits(work.context);
  const wanted = [...new Set(task.document.subtasks[board.subtask]?.baselines)].flatMap((name) =>
    released
      ? { name, job: job(task.id, buildBaselineRun, { name, version: baselines[name].version, released, limits }) }
      : [],
  );
  const present = await work.tx.select().from(builtBaselines).where(eq(builtBaselines.boardId, board.id));

  for (const stale of present.filter((built) => !wanted.some(({ job }) => job.hash === built.derivation))) {
    await work.tx.delete(builtBaselines).where(thisOne(stale));
    if (stale.runId) await work.tx.delete(runs).where(eq(runs.id, stale.runId));
    await reviseBoards(work, [board.id]);
  }
  for (const { name, job } of wanted.filter(({ job }) => !present.some((built) => built.derivation === job.hash))) {
    const built = { boardId: board.id, name, derivation: job.hash, runId: null };
    const done = await request(work, [job]);
    await work.tx.insert(builtBaselines).values(built);
    const [state] = done.size > 0 ? await statesOf(work, [job]) : [];
    if (state?.output) await enter(work, task, built, state.output);
  }
}

export async function enterBuiltBaselines(work: Work, finished: DerivationRow): Promise<void> {
  if (finished.status !== "done") return;
  const task = await currentTask(work, finished.taskId);
  const waiting = and(eq(builtBaselines.derivation, finished.hash), isNull(builtBaselines.runId));
  for (const built of await work.tx.select().from(builtBaselines).where(waiting)) {
    await enter(work, task, built, finished.output as StoredFile);
  }
}

async function enter(work: Work, task: Task, built: Built, file: StoredFile): Promise<void> {
  const runId = await recordRun(work, task, boardWithId(task, built.boardId), file, { name: built.name, teamId: null });
  await work.tx.update(builtBaselines).set({ runId }).where(thisOne(built));
}
