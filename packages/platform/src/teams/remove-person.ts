import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask, isUuid, segment } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { findTeam } from "./find-team.ts";
import { leave } from "./membership.ts";
import { participants } from "./tables.ts";
import { peopleIn } from "./team-view.ts";

export const removePerson = useCase({
  name: "removePerson",
  summary: "Take a member off their team, or a co-organizer off the task, as if they had left",
  route: "DELETE /tasks/:task/people/:id",
  input: inTask.extend({ id: segment }),
  output: z.object({ name: z.string(), team: z.string().nullable() }),
  access: access.organizerInPerson,
  async run(call, { id }, { task }) {
    const [person] = isUuid(id) ? await peopleIn(call, task, eq(participants.accountId, id)) : [];
    if (!person) throw notFound("such person in this task");
    const team = person.teamId ? await findTeam(call, task, person.teamId) : null;
    await leave(call, task, id, team);
    return { name: person.name, team: team?.name ?? null };
  },
  audit: (_input, output) => ({ ...output }),
});
