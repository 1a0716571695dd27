import { isNull } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { participants } from "./tables.ts";
import { peopleIn, personView } from "./team-view.ts";

export const listOrganizers = useCase({
  name: "listOrganizers",
  summary: "List a task's organizers",
  route: "GET /tasks/:task/organizers",
  input: inTask,
  output: z.object({ organizers: z.array(personView) }),
  access: access.organizerAside,
  run: async (call, _input, { task }) => ({ organizers: await peopleIn(call, task, isNull(participants.teamId)) }),
});
