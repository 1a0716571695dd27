import * as access from "../access/rules.ts";
import { inTask, nothing } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { leave } from "./membership.ts";

export const leaveTask = useCase({
  name: "leaveTask",
  summary:
    "Leave your team, or stop organizing. After a team's first run, or as an organizer, you can join no other team",
  route: "POST /tasks/:task/leave",
  input: inTask,
  output: nothing,
  access: access.insider,
  async run(call, _input, { task, actor, team }) {
    await leave(call, task, actor.accountId, team);
    return {};
  },
});
