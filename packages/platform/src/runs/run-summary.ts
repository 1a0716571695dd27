import { metricOf } from "@goldrun/scoring";
import { and, desc, eq, inArray, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Work } from "../calls/work.ts";
import { boardWithId, type Task } from "../tasks/task.ts";
import { teams } from "../teams/tables.ts";
import { metricsView, RUN_WITH_OUTCOME, runView } from "./run-view.ts";
import { evaluations, type Run, runs } from "./tables.ts";
import { isCurrentEvaluation, isOnBoards } from "./which-runs.ts";
import { IS_REJECTABLE } from "./withdrawal.ts";

export const runSummary = runView
  .pick({
    id: true,
    kind: true,
    subtask: true,
    phase: true,
    team: true,
    teamId: true,
    name: true,
    status: true,
    timing: true,
    receivedAt: true,
    fileName: true,
    size: true,
    sha256: true,
    answers: true,
  })
  .extend({
    primary: z.string().nullable(),
    score: z.number().nullable().describe("The primary metric of an accepted run, once it has one."),
    metrics: metricsView,
    fault: z.string().nullable().describe("Why it was rejected, or failed."),
    builtIn: z.boolean().describe("A built-in baseline cannot be withdrawn."),
    rejectable: z.boolean().describe("Whether an organizer can reject it."),
  });
export type RunSummary = z.input<typeof runSummary>;

export const firstError = (problems: Run["problems"]): string | null =>
  problems.find((problem) => problem.severity === "error")?.message ?? null;

/** For organizers only: runs of every board, newest first. */
export async function summarizeRuns({ tx }: Work, task: Task, which?: SQL, limit = 2 ** 31): Promise<RunSummary[]> {
  const newestFirst = [desc(runs.receivedAt), desc(runs.position)];
  // Picked first, so that only one page's runs are joined.
  const picked = tx
    .select({ id: runs.id })
    .from(runs)
    .where(and(isOnBoards(task.boards), which))
    .orderBy(...newestFirst)
    .limit(limit);
  const rows = await tx
    .select({ ...RUN_WITH_OUTCOME, rejectable: IS_REJECTABLE })
    .from(runs)
    .leftJoin(teams, and(eq(teams.taskId, task.id), eq(teams.id, runs.teamId)))
    .leftJoin(evaluations, isCurrentEvaluation(task.boards))
    .where(inArray(runs.id, picked))
    .orderBy(...newestFirst);
  return rows.map(({ run, team, failure, builtIn, rejectable, ...row }) => {
    const { subtask, phase } = boardWithId(task, run.boardId);
    const result = run.status === "accepted" ? row.result : null;
    const score = result ? metricOf(result, result.primary) : Number.NaN;
    return {
      ...run,
      kind: run.teamId ? "run" : "baseline",
      subtask,
      phase,
      team,
      builtIn,
      rejectable,
      primary: result?.primary ?? null,
      score: Number.isFinite(score) ? score : null,
      metrics: result?.metrics ?? {},
      fault: failure ?? (run.status === "rejected" ? firstError(run.problems) : null),
    };
  });
}
