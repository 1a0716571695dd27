import { and, asc, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { maySeeResult } from "../access/policy.ts";
import type { OnBoard } from "../access/rules.ts";
import type { Work } from "../calls/work.ts";
import { derivations } from "../derivations/tables.ts";
import { teams } from "../teams/tables.ts";
import { whyNotChoose } from "./choice.ts";
import { evaluations, runStatuses, runs, timings } from "./tables.ts";
import { IS_BUILT_IN, whyNotWithdraw } from "./withdrawal.ts";

export const problemView = z.object({
  severity: z.enum(["error", "warning"]),
  code: z.string(),
  message: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
  count: z.number().optional(),
  places: z
    .array(
      z.object({
        file: z.string(),
        line: z.number().optional(),
        excerpt: z.string().optional(),
        found: z.string().optional(),
      }),
    )
    .optional(),
});

export const metricsView = z.record(z.string(), z.number());
export const metricsByName = z.record(z.string(), metricsView);

const resultView = z.object({
  primary: z.string(),
  metrics: metricsView,
  labels: metricsByName.default({}),
  slices: metricsByName.default({}),
});

export const runView = z.object({
  id: z.string(),
  kind: z.enum(["run", "baseline"]),
  task: z.string(),
  subtask: z.string(),
  phase: z.string(),
  team: z.string().nullable(),
  teamId: z.string().nullable(),
  name: z.string(),
  status: z.enum(runStatuses),
  timing: z.enum(timings),
  slot: z.enum(["runs", "lateRuns"]).describe("Which of the phase's two kinds of slot it uses."),
  receivedAt: z.date(),
  fileName: z.string(),
  size: z.number(),
  sha256: z.string(),
  replaces: z.string().nullable(),
  withdrawable: z.boolean().describe("Whether it can be withdrawn now."),
  choosable: z.boolean().describe("Whether its team can pick it now, as the run that gives the team its rank."),
  chosen: z.boolean(),
  answers: z.record(z.string(), z.string()),
  problems: z.array(problemView),
  result: resultView.nullable().describe("Null unless the caller may see it."),
  leftOut: z.boolean().optional().describe("For organizers: whether it is left out of statistics and voting."),
  failure: z.string().nullable().optional().describe("For organizers: why a failed run failed."),
});
export type RunView = z.input<typeof runView>;

/** For a query that joins the run's team and its evaluation. */
export const RUN_WITH_OUTCOME = {
  run: runs,
  team: teams.name,
  result: evaluations.result,
  builtIn: IS_BUILT_IN,
  failure: sql<string | null>`case when ${runs.status} = 'failed' then
        (select d.error from ${derivations} d where d.hash = ${runs.verdict}) end`,
};

/** The board's runs that `which` picks, in the order received, as this person may see them. */
export async function viewRuns({ tx }: Work, grant: OnBoard, which: SQL | undefined, limit = 1): Promise<RunView[]> {
  const { task, board, organizer } = grant;
  const rows = await tx
    .select(RUN_WITH_OUTCOME)
    .from(runs)
    .leftJoin(teams, eq(teams.id, runs.teamId))
    .leftJoin(evaluations, and(eq(evaluations.runId, runs.id), eq(evaluations.reference, board.reference.hash)))
    .where(and(eq(runs.boardId, board.id), which))
    .orderBy(asc(runs.position))
    .limit(limit);
  return rows.map(({ run, team, result, failure, builtIn }) => ({
    id: run.id,
    kind: run.teamId ? "run" : "baseline",
    task: task.slug,
    subtask: board.subtask,
    phase: board.phase,
    team,
    teamId: run.teamId,
    name: run.name,
    status: run.status,
    timing: run.timing,
    slot: run.allowance,
    receivedAt: run.receivedAt,
    fileName: run.fileName,
    size: run.size,
    sha256: run.sha256,
    replaces: run.replacesId,
    withdrawable: !builtIn && !whyNotWithdraw(grant, run),
    choosable: !whyNotChoose(grant, run),
    chosen: run.chosen,
    answers: run.answers,
    problems: run.problems,
    result: maySeeResult(grant, board, run) ? result : null,
    ...(organizer && { leftOut: run.leftOut, failure }),
  }));
}
