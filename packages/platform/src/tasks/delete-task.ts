import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { mailParticipants } from "../mail/post.ts";
import { runs } from "../runs/tables.ts";
import { isOnBoards } from "../runs/which-runs.ts";
import { teams } from "../teams/tables.ts";
import { eraseTask } from "./erase-task.ts";
import type { Task } from "./task.ts";

const teamCount = z.number().describe("Registered teams, which go with the task.");
const countTeams = ({ tx }: Work, task: Task): Promise<number> => tx.$count(teams, eq(teams.taskId, task.id));

/** A rejected or withdrawn run counts too: its file is kept. */
async function whyNotDelete({ tx }: Work, task: Task): Promise<string | null> {
  const sent = await tx.$count(runs, and(isOnBoards(task.boards), isNotNull(runs.teamId)));
  return sent > 0 ? `Teams have sent ${sent === 1 ? "a run" : `${sent} runs`}, and no run is ever deleted.` : null;
}

export const previewTaskDeletion = useCase({
  name: "previewTaskDeletion",
  summary: "Ask whether the task can be deleted now. It changes nothing",
  route: "GET /tasks/:task/deletion",
  input: inTask,
  output: z.object({ whyNot: z.string().nullable(), teams: teamCount }),
  access: access.organizerAside,
  run: async (call, _input, { task }) => ({
    whyNot: await whyNotDelete(call, task),
    teams: await countTeams(call, task),
  }),
});

export const deleteTask = useCase({
  name: "deleteTask",
  summary: "Delete a task to which no team has sent a run. Its slug is free again, and its audit log joins the site's",
  route: "DELETE /tasks/:task",
  input: inTask,
  output: z.object({ slug: z.string(), title: z.string(), teams: teamCount }),
  access: access.organizerInPerson,
  async run(call, _input, { task, actor }) {
    const reason = await whyNotDelete(call, task);
    if (reason) throw new Refusal(409, "has-runs", reason);
    const deleted = { slug: task.slug, title: task.document.title, teams: await countTeams(call, task) };
    const text = `${actor.name} has deleted this task, with its teams and files. No team had sent a run.`;
    await mailParticipants(call, task, undefined, "The task was deleted", text);
    await eraseTask(call, task);
    return deleted;
  },
  audit: (_input, output) => ({ ...output }),
});
