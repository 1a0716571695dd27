import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { teamView, viewTeams } from "./team-view.ts";

export const listTeams = useCase({
  name: "listTeams",
  summary: "List a task's teams, with their members and answers, in the order in which they registered",
  route: "GET /tasks/:task/teams",
  input: inTask,
  output: z.object({ teams: z.array(teamView) }),
  access: access.organizerAside,
  run: async (call, _input, { task }) => ({ teams: await viewTeams(call, task) }),
});
