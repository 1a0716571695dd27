import { metricOf } from "@goldrun/scoring";
import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Work } from "../calls/work.ts";
import { type Board, boardWithId, type Task } from "../tasks/task.ts";
import { teams } from "../teams/tables.ts";
import { metricsView, RUN_WITH_OUTCOME, runView } from "./run-view.ts";
import { evaluations, type Run, runs } from "./tables.ts";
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

/** The runs whose evaluation is the one against their board's current reference. */
function isCurrentEvaluation(of: Board[]): SQL | undefined {
  const pairs = of.map((board) => `${board.id} ${board.reference.hash}`);
  return and(
    eq(evaluations.runId, runs.id),
    inArray(sql`${runs.boardId}::text || ' ' || ${evaluations.reference}`, pairs),
  );
}

/** The accepted runs on these boards that the organizers' own script has yet to score. */
export function awaitsScript(of: Board[]): SQL {
  const external = of.filter((board) => board.reference.scorer === "external");
  const isScored = sql`exists (select from ${evaluations} where ${isCurrentEvaluation(external)} and ${evaluations.done})`;
  return sql`(${isOnBoards(external)} and ${eq(runs.status, "accepted")} and not ${isScored})`;
}

/** For organizers only: runs of every board, newest first. */
export async function summarizeRuns({ tx }: Work, task: Task, which?: SQL, limit = 2 ** 31): Promise<RunSummary[]> {
  const rows = await tx
    .select({ ...RUN_WITH_OUTCOME, rejectable: IS_REJECTABLE })
    .from(runs)
    .leftJoin(teams, and(eq(teams.taskId, task.id), eq(teams.id, runs.teamId)))
    .leftJoin(evaluations, isCurrentEvaluation(task.boards))
    .where(and(isOnBoards(task.boards), which))
    .orderBy(desc(runs.receivedAt), desc(runs.position))
    .limit(limit);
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

export function isOnBoards(of: Board[]): SQL {
  return inArray(
    runs.boardId,
    of.map((board) => board.id),
  );
}
