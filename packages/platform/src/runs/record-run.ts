import { randomUUID } from "node:crypto";
import type { Problem } from "@goldrun/scoring";
import { type BoardReference, scoredFiles, underThisScorer } from "../boards/reference.ts";
import { reviseBoards } from "../boards/revise.ts";
import type { Work } from "../calls/work.ts";
import type { StoredFile } from "../files/store-file.ts";
import type { Board, Task } from "../tasks/task.ts";
import { evaluationJob, scoreRuns } from "./score-runs.ts";
import { type Run, runs } from "./tables.ts";

const EMPTY: Problem = {
  severity: "error",
  code: "empty",
  message: "The file has no bytes. Upload the file that holds your predictions.",
};

export function nameOfRun(file: StoredFile): string {
  return Array.from(file.name.replace(/(?<=.)\.\w+$/, ""))
    .slice(0, 100)
    .join("");
}

/** The references that this version of the scorer can judge the board's runs by. The first gives a new run its verdict. */
function referencesInUse({ reference, staged }: Board): [BoardReference, ...BoardReference[]] {
  const current = underThisScorer(reference);
  return staged ? [current, underThisScorer(staged)] : [current];
}

/** The one way in which a run comes to be, a team's or a baseline. The caller has checked its slot. */
export async function recordRun(
  work: Work,
  task: Task,
  board: Board,
  file: StoredFile,
  details: Pick<Run, "name" | "teamId"> & Partial<Pick<Run, "timing" | "allowance" | "replacesId" | "answers">>,
): Promise<string> {
  const [first, ...others] = referencesInUse(board);
  const run = { id: randomUUID(), fileName: file.name, sha256: file.sha256 };
  const files = scoredFiles(first);
  // Where the organizer scores, goldrun knows nothing of the format.
  const problems = files || file.size > 0 ? [] : [EMPTY];
  await work.tx.insert(runs).values({
    timing: "on-time",
    allowance: "runs",
    ...details,
    ...run,
    taskId: task.id,
    boardId: board.id,
    size: file.size,
    receivedAt: work.now,
    problems,
    ...(files
      ? { status: "queued", verdict: evaluationJob(work, task, files, run).hash }
      : { status: problems.length > 0 ? "rejected" : "accepted", settledAt: work.now }),
  });
  for (const staged of others) await scoreRuns(work, task, staged, [run], { yields: true });
  await scoreRuns(work, task, first, [run]);
  if (!files) await reviseBoards(work, [board.id]);
  return run.id;
}
