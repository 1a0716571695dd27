import { and, desc, eq, isNotNull, isNull, not, or, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { useCase } from "../calls/use-case.ts";
import { dateOrNull } from "../schedule/moment.ts";
import { momentOf } from "../schedule/state.ts";
import { participants } from "../teams/tables.ts";
import { stageOf, stages } from "./get-task.ts";
import { tasks } from "./tables.ts";
import { taskAt } from "./task.ts";

function stateOf(ofPhases: (typeof stages)[number][]): "open" | "coming" | "finished" {
  if (ofPhases.includes("open")) return "open";
  return ofPhases.length === 0 || ofPhases.includes("upcoming") ? "coming" : "finished";
}

export const listTasks = useCase({
  name: "listTasks",
  summary: "List the site's tasks, newest first",
  route: "GET /tasks",
  input: z.object({
    finished: z.coerce.number().int().min(0).optional().describe("List at most this many of the finished tasks."),
  }),
  output: z.object({
    tasks: z.array(
      z.object({
        slug: z.string(),
        title: z.string(),
        draft: z.boolean(),
        state: z.enum(["open", "coming", "finished"]).describe("By whether any phase is open, or has yet to open."),
        role: z.enum(["organizer", "member"]).nullable(),
        subtasks: z.array(z.string()).describe("Their titles."),
        phases: z.array(
          z.object({
            name: z.string(),
            title: z.string(),
            stage: z.enum(stages),
            opens: z.date().nullable(),
            closes: z.date().nullable(),
          }),
        ),
      }),
    ),
    finished: z.number().describe("How many tasks are finished, listed or not."),
  }),
  access: access.anyone,
  async run(call, { finished: most = Number.POSITIVE_INFINITY }) {
    const { actor } = call;
    const mine =
      actor && !actor.onlyTaskId && !actor.onlySubmitting ? eq(participants.accountId, actor.accountId) : sql`false`;
    const rows = await call.tx
      .select({
        id: tasks.id,
        revision: tasks.revision,
        participant: participants.accountId,
        teamId: participants.teamId,
      })
      .from(tasks)
      .leftJoin(participants, and(eq(participants.taskId, tasks.id), mine, isNull(participants.leftAt)))
      .where(or(not(tasks.draft), isNotNull(participants.accountId)))
      .orderBy(desc(tasks.createdAt), tasks.slug);
    const listed = [];
    let finished = 0;
    for (const { id, revision, participant, teamId } of rows) {
      const { slug, draft, document, schedule } = await taskAt(call, id, revision);
      const phases = Object.entries(document.phases).map(([name, { title }]) => ({
        name,
        title: title ?? name,
        stage: stageOf(schedule, name, +call.now, teamId ?? undefined),
        opens: dateOrNull(momentOf(schedule, name, "opens")),
        closes: dateOrNull(momentOf(schedule, name, "closes")),
      }));
      const state = stateOf(phases.map(({ stage }) => stage));
      if (state === "finished" && ++finished > most) continue;
      listed.push({
        slug,
        draft,
        state,
        title: document.title,
        role: participant ? (teamId ? ("member" as const) : ("organizer" as const)) : null,
        subtasks: Object.entries(document.subtasks).map(([name, { title }]) => title ?? name),
        phases,
      });
    }
    return { tasks: listed, finished };
  },
});
