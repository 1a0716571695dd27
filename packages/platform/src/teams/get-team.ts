import * as access from "../access/rules.ts";
import { inTask, segment } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { findTeam } from "./find-team.ts";
import { teamView, viewTeam } from "./team-view.ts";

export const ofTeam = inTask.extend({ team: segment.describe("Its id or its name.") });

export const getOwnTeam = useCase({
  name: "getOwnTeam",
  summary: "Read your team's details and members",
  route: "GET /tasks/:task/team",
  input: inTask,
  output: teamView,
  access: access.member,
  run: (call, _input, { task, team }) => viewTeam(call, task, team.id),
});

export const getTeam = useCase({
  name: "getTeam",
  summary: "Read a team's details and members",
  route: "GET /tasks/:task/teams/:team",
  input: ofTeam,
  output: teamView,
  access: access.organizerAside,
  run: async (call, input, { task }) => viewTeam(call, task, (await findTeam(call, task, input.team)).id),
});
