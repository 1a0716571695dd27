import { isNotNull, not, or, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { TAKES_PART } from "../access/standing.ts";
import { frequentRead } from "../calls/frequent-read.ts";
import { useCase } from "../calls/use-case.ts";
import { dateOrNull } from "../schedule/moment.ts";
import { type Stage, stageOf, stages } from "../schedule/stage.ts";
import { momentOf } from "../schedule/state.ts";
import { participants } from "../teams/tables.ts";
import { tasks } from "./tables.ts";
import { taskAt } from "./task.ts";

type Listed = [id: string, revision: string, participant: string | null, teamId: string | null];

/** As one value, which costs the driver far less than a row for each task. */
const tasksFor = frequentRead((queries) =>
  queries
    .select({
      tasks: sql<Listed[] | null>`json_agg(
        json_build_array(${tasks.id}, ${tasks.revision}, ${participants.accountId}, ${participants.teamId})
        order by ${tasks.createdAt} desc, ${tasks.slug})`,
    })
    .from(tasks)
    .leftJoin(participants, TAKES_PART)
    .where(or(not(tasks.draft), isNotNull(participants.accountId))),
);

const taskState = z.enum(["open", "coming", "finished"]);

function stateOf(ofPhases: Stage[]): z.infer<typeof taskState> {
  if (ofPhases.includes("open")) return "open";
  return ofPhases.length === 0 || ofPhases.includes("upcoming") || ofPhases.includes("held") ? "coming" : "finished";
}

export const listTasks = useCase({
  name: "listTasks",
  summary: "List the site's tasks, newest first",
  route: "GET /tasks",
  input: z.object({
    each: z.coerce.number().int().min(0).optional().describe("List only this many in each state, and all of your own."),
  }),
  output: z.object({
    tasks: z.array(
      z.object({
        slug: z.string(),
        title: z.string(),
        draft: z.boolean(),
        state: taskState.describe("By whether any phase is open, or has yet to open."),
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
    totals: z.record(taskState, z.number()).describe("How many tasks are in each state, listed or not."),
  }),
  access: access.anyone,
  async run(call, { each = Number.POSITIVE_INFINITY }) {
    const { actor } = call;
    const account = actor && !actor.onlyTaskId && !actor.onlySubmitting ? actor.accountId : null;
    const [found] = await tasksFor(call, { account });
    const listed = [];
    const totals = { open: 0, coming: 0, finished: 0 };
    for (const [id, revision, participant, teamId] of found?.tasks ?? []) {
      const task = await taskAt(call, id, revision);
      const { slug, draft, document, schedule } = task;
      const phases = Object.entries(document.phases).map(([name, { title }]) => ({
        name,
        title: title ?? name,
        stage: stageOf(task, name, +call.now, teamId ?? undefined),
        opens: dateOrNull(momentOf(schedule, name, "opens")),
        closes: dateOrNull(momentOf(schedule, name, "closes")),
      }));
      const state = stateOf(phases.map(({ stage }) => stage));
      if (++totals[state] > each && !participant) continue;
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
    return { tasks: listed, totals };
  },
});
