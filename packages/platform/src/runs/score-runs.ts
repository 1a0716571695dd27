import type { Evaluation } from "@goldrun/scoring";
import { and, eq, inArray } from "drizzle-orm";
import { type BoardReference, type ReferenceFiles, scoredFiles } from "../boards/reference.ts";
import type { Work } from "../calls/work.ts";
import { type Job, job } from "../derivations/derivation.ts";
import { request } from "../derivations/request.ts";
import { derivations } from "../derivations/tables.ts";
import type { Board, Task } from "../tasks/task.ts";
import { evaluateRun } from "./evaluate-run.ts";
import { readingLimits } from "./reading-limits.ts";
import { settleRuns } from "./settle-runs.ts";
import { LIVE } from "./slots.ts";
import { evaluations, type Run, runs } from "./tables.ts";

type RunFile = Pick<Run, "id" | "fileName" | "sha256">;

const RUNS_A_STATEMENT = 1000;

export function evaluationJob(
  { context }: Work,
  task: Task,
  reference: ReferenceFiles,
  run: Omit<RunFile, "id">,
): Job<Evaluation> {
  const file = { name: run.fileName, sha256: run.sha256 };
  return job(task.id, evaluateRun, { reference, run: file, limits: readingLimits(context) });
}

/** Gives each run an evaluation against this reference. One that it has already stays. */
export async function scoreRuns(
  work: Work,
  task: Task,
  reference: BoardReference,
  scored: RunFile[],
  { yields = false } = {},
): Promise<void> {
  const files = scoredFiles(reference);
  const jobs = files ? scored.map((run) => ({ ...evaluationJob(work, task, files, run), yields })) : [];
  const done = await request(work, jobs);
  const rows = scored.map((run, index) => ({
    runId: run.id,
    reference: reference.hash,
    derivation: jobs[index]?.hash,
  }));
  for (let first = 0; first < rows.length; first += RUNS_A_STATEMENT) {
    await work.tx
      .insert(evaluations)
      .values(rows.slice(first, first + RUNS_A_STATEMENT))
      .onConflictDoNothing();
  }
  for (const hash of done) {
    const [finished] = await work.tx.select().from(derivations).where(eq(derivations.hash, hash));
    if (finished) await settleRuns(work, finished);
  }
}

/** On every sandbox that no verdict needs. */
export async function scoreBoardAgain(work: Work, task: Task, board: Board, reference: BoardReference): Promise<void> {
  const live = await work.tx
    .select({ id: runs.id, fileName: runs.fileName, sha256: runs.sha256 })
    .from(runs)
    .where(and(eq(runs.boardId, board.id), inArray(runs.status, LIVE)));
  await scoreRuns(work, task, reference, live, { yields: true });
}
