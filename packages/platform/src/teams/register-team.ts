import { randomUUID } from "node:crypto";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { mailOrganizers } from "../mail/post.ts";
import { questionsOf, readAnswers } from "../tasks/questions.ts";
import { agreementVersion, recordAcceptance } from "./accept-agreement.ts";
import { requireFreeName, teamDetails } from "./details.ts";
import { countRegistration } from "./limits.ts";
import { join, requireMayJoin } from "./membership.ts";
import { teams } from "./tables.ts";
import { teamView, viewTeam } from "./team-view.ts";

export const registerTeam = useCase({
  name: "registerTeam",
  summary: "Register a team, with you as its first member",
  route: "POST /tasks/:task/teams",
  status: 201,
  input: inTask.extend(teamDetails.shape).extend({ agreement: agreementVersion.optional() }),
  output: teamView,
  access: access.applicant,
  prepare: (call, _input, { task, actor }) => countRegistration(call, task, actor),
  async run(call, { task: _slug, agreement, answers: given, ...details }, grant) {
    const { task, actor } = grant;
    const id = randomUUID();
    await requireMayJoin(call, task, actor.accountId, id);
    await requireFreeName(call, task, details.name);
    const status = task.document.registration === "open" ? "admitted" : "waiting";
    const answers = readAnswers(questionsOf(task.document.questions), given);
    await call.tx.insert(teams).values({ ...details, id, taskId: task.id, answers, status, createdAt: call.now });
    await join(call, task, actor.accountId, id);
    if (agreement) await recordAcceptance(call, grant, id, agreement);
    if (status === "waiting") {
      const text = `${details.name} (${details.affiliation}) has registered, and cannot start until you approve it.`;
      await mailOrganizers(call, task, "A team is waiting for approval", text);
    }
    return viewTeam(call, task, id);
  },
  audit: ({ name, agreement }) => ({ team: name, agreement }),
});
