import { and, count, eq, inArray, isNotNull, not, type SQL } from "drizzle-orm";
import { z } from "zod";
import { syncBaselines } from "../baselines/sync-baselines.ts";
import { type RankedRun, rankBoard } from "../boards/rank-board.ts";
import type { BoardReference } from "../boards/reference.ts";
import { shownSoFar } from "../boards/shown-gold.ts";
import { boards } from "../boards/tables.ts";
import { Refusal } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import { derivations } from "../derivations/tables.ts";
import { LIVE } from "../runs/slots.ts";
import { evaluations, runs } from "../runs/tables.ts";
import { phaseState } from "../schedule/state.ts";
import { type Board, boardWithId, currentTask, type Task } from "../tasks/task.ts";

export type StagedBoard = Board & { staged: BoardReference };

export const stagedBoards = (task: Task): StagedBoard[] =>
  task.boards.filter((board): board is StagedBoard => board.staged !== null);

export function requireStaged(task: Task): StagedBoard[] {
  const staged = stagedBoards(task);
  if (staged.length === 0) throw new Refusal(409, "nothing-staged", "No correction is staged.");
  return staged;
}

const placing = z
  .object({ score: z.number(), rank: z.number().nullable(), teamRank: z.number().nullable() })
  .nullable();

export const boardCorrection = z.object({
  subtask: z.string(),
  phase: z.string(),
  waiting: z.number().describe("Runs that are still to be scored against the new reference."),
  failed: z.number().describe("Runs that a worker failed to score against it."),
  changesScores: z.boolean(),
  runs: z.array(
    z.object({
      runId: z.string(),
      team: z.string().nullable(),
      name: z.string(),
      before: placing,
      after: placing.describe("Null while it waits, or where the file cannot be read under the new options."),
    }),
  ),
});

/** The evaluations against the staged reference that are still to come, in a query that has `runs` too. */
export function isOutstanding({ id, staged }: StagedBoard): SQL | undefined {
  const isAgainstStaged = and(eq(evaluations.runId, runs.id), eq(evaluations.reference, staged.hash));
  return and(eq(runs.boardId, id), inArray(runs.status, LIVE), isAgainstStaged, not(evaluations.done));
}

export async function outstanding({ tx }: Work, board: StagedBoard): Promise<{ waiting: number; failed: number }> {
  const groups = await tx
    .select({ status: derivations.status, runs: count() })
    .from(runs)
    .innerJoin(evaluations, isOutstanding(board))
    .leftJoin(derivations, eq(derivations.hash, evaluations.derivation))
    .groupBy(derivations.status);
  const total = (failed: boolean): number =>
    groups.reduce(
      (sum, { status, runs }) => sum + ((status === "failed" || status === "over-cap") === failed ? runs : 0),
      0,
    );
  return { waiting: total(false), failed: total(true) };
}

export async function previewCorrection(work: Work, board: StagedBoard): Promise<z.input<typeof boardCorrection>> {
  const left = await outstanding(work, board);
  const byId = async (reference: BoardReference): Promise<Map<string, RankedRun>> =>
    new Map((await rankBoard(work, board, reference)).runs.map((run) => [run.id, run]));
  const [before, after] = [await byId(board.reference), await byId(board.staged)];
  const figures = (run: RankedRun | undefined): string =>
    JSON.stringify([run?.score, run?.result.metrics, run?.result.labels]);
  return {
    subtask: board.subtask,
    phase: board.phase,
    ...left,
    changesScores: [...before.values()].some((run) => figures(run) !== figures(after.get(run.id))),
    runs: [...new Map([...after, ...before]).values()].map(({ id, team, name }) => ({
      runId: id,
      team,
      name,
      before: before.get(id) ?? null,
      after: after.get(id) ?? null,
    })),
  };
}

/** Makes the staged reference the current one. The caller holds the task's exclusive lock. */
export async function applyStaged(work: Work, task: Task, board: StagedBoard, changesScores: boolean): Promise<void> {
  const { opened, published } = phaseState(task.schedule, board.phase, +work.now);
  const seen = board.rules.scores !== "blind" || published;
  const corrections = seen && changesScores ? [...board.corrections, work.now.toISOString()] : board.corrections;
  const hasRuns = (await work.tx.$count(runs, and(eq(runs.boardId, board.id), isNotNull(runs.teamId)))) > 0;
  const shownBefore = shownSoFar(task, board, +work.now, { mentions: opened, runs: hasRuns });
  await work.tx
    .update(boards)
    .set({ reference: { ...board.staged, shownBefore }, staged: null, corrections })
    .where(eq(boards.id, board.id));
  const corrected = await currentTask(work, task.id);
  await syncBaselines(work, corrected, boardWithId(corrected, board.id));
}
