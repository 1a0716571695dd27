import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask, line } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { participants, teamStatuses, teams } from "./tables.ts";

export const registerTeam = useCase({
  name: "registerTeam",
  summary: "Register a team, with you as its first member",
  route: "POST /tasks/:task/teams",
  status: 201,
  input: inTask.extend({ name: line(100), affiliation: line(), country: z.string().toUpperCase().length(2) }),
  output: z.object({ id: z.string(), name: z.string(), status: z.enum(teamStatuses) }),
  access: access.applicant,
  async run({ tx, now }, { name, affiliation, country }, { task, actor }) {
    const status = task.document.registration === "open" ? "admitted" : "waiting";
    const [team] = await tx
      .insert(teams)
      .values({ taskId: task.id, name, affiliation, country, answers: {}, status, createdAt: now })
      .onConflictDoNothing()
      .returning();
    if (!team) throw new Refusal(409, "name-taken", `There is already a team called ${name} in this task.`);
    const joined = await tx
      .insert(participants)
      .values({ taskId: task.id, accountId: actor.accountId, teamId: team.id, joinedAt: now })
      .onConflictDoNothing();
    if (!joined.rowCount)
      throw new Refusal(409, "already-taking-part", "You are on a team in this task, or organize it.");
    return team;
  },
});
