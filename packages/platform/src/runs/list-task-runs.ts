import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask, paging, segment } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { pageOf } from "../paging.ts";
import { findTeam } from "../teams/find-team.ts";
import { runSummary, summarizeRuns } from "./run-summary.ts";
import { runStatuses, runs, timings } from "./tables.ts";
import { isOnBoards } from "./which-runs.ts";

export const listTaskRuns = useCase({
  name: "listTaskRuns",
  summary: "List the runs of all of a task's boards, newest first",
  route: "GET /tasks/:task/runs",
  input: inTask.extend({
    ...paging,
    phase: segment.optional(),
    subtask: segment.optional(),
    team: segment.optional().describe("By id or name."),
    status: z.enum(runStatuses).optional(),
    timing: z.enum(timings).optional(),
    kind: z.enum(["run", "baseline"]).optional(),
  }),
  output: z.object({
    runs: z.array(runSummary),
    total: z.number().describe("Of all pages."),
    nextCursor: z.string().nullable(),
  }),
  access: access.organizerAside,
  async run(call, { limit, cursor, phase, subtask, team, status, timing, kind }, { task }) {
    const which = and(
      isOnBoards(
        task.boards.filter(
          (board) => (phase ?? board.phase) === board.phase && (subtask ?? board.subtask) === board.subtask,
        ),
      ),
      team ? eq(runs.teamId, (await findTeam(call, task, team)).id) : undefined,
      status && eq(runs.status, status),
      timing && eq(runs.timing, timing),
      kind && (kind === "run" ? isNotNull(runs.teamId) : isNull(runs.teamId)),
    );
    const afterCursor = sql`(${runs.receivedAt}, ${runs.position}) <
      (select last.received_at, last.position from ${runs} last where last.id = ${cursor})`;
    const found = await summarizeRuns(call, task, and(which, cursor ? afterCursor : undefined), limit + 1);
    const [page, nextCursor] = pageOf(found, limit);
    return { runs: page, total: await call.tx.$count(runs, which), nextCursor };
  },
});
