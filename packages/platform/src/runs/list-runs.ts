import { and, eq, gt, isNotNull, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { onBoard, paging, segment } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { pageOf } from "../paging.ts";
import { findTeam } from "../teams/find-team.ts";
import { nextUploadView, viewNextUpload } from "./next-upload.ts";
import { runView, viewRuns } from "./run-view.ts";
import { slotsView, teamRuns, viewSlots } from "./slots.ts";
import { runStatuses, runs } from "./tables.ts";

export const listRuns = useCase({
  name: "listRuns",
  summary: "List your team's runs on a board, or every team's as an organizer, in the order received",
  route: "GET /tasks/:task/subtasks/:subtask/runs",
  input: onBoard.extend({
    ...paging,
    status: z.enum(runStatuses).optional(),
    team: segment.optional().describe("For organizers: only this team's, by id or name."),
    kind: z.enum(["run", "baseline"]).default("run").describe("For organizers: `baseline` lists those instead."),
  }),
  output: z.object({
    runs: z.array(runView),
    nextCursor: z.string().nullable(),
    slots: slotsView.nullable().describe("Null in a list of every team's runs."),
    nextUpload: nextUploadView.nullable().describe("What the team's next upload would meet. Null as `slots` is."),
  }),
  access: access.boardParticipant,
  async run(call, { limit, cursor, status, kind, ...input }, grant) {
    const team = grant.team ?? (input.team ? await findTeam(call, grant.task, input.team) : null);
    const which = and(
      team ? eq(runs.teamId, team.id) : kind === "run" ? isNotNull(runs.teamId) : isNull(runs.teamId),
      status && eq(runs.status, status),
      cursor ? gt(runs.position, sql`(select last.position from ${runs} last where last.id = ${cursor})`) : undefined,
    );
    const found = await viewRuns(call, grant, which, limit + 1);
    const [page, nextCursor] = pageOf(found, limit);
    const all = team ? await teamRuns(call, grant.board, team.id) : [];
    return {
      runs: page,
      nextCursor,
      slots: team && viewSlots(grant.board.rules, all),
      nextUpload: team && viewNextUpload(grant, team.id, all),
    };
  },
});
