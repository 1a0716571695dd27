import { eq } from "drizzle-orm";
import type { Actor } from "../access/actor.ts";
import * as access from "../access/rules.ts";
import { accountOf } from "../accounts/find-account.ts";
import { inTask, line } from "../calls/fields.ts";
import { notFound, Refusal } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import type { Task } from "../tasks/task.ts";
import { acceptances, agreementVersions, teams } from "./tables.ts";
import { teamView, viewTeam } from "./team-view.ts";

export const agreementVersion = line().describe("The task's `agreement.version`, as it was when you read the text.");

/** The version is named, so that nobody accepts a text that changed while they were reading it. */
export async function recordAcceptance(
  call: Call,
  { task, actor }: { task: Task; actor: Actor },
  teamId: string,
  version: string,
): Promise<void> {
  if (!task.agreement) throw notFound("data agreement in this task");
  if (version !== task.agreement.version) {
    throw new Refusal(
      409,
      "agreement-changed",
      "That is not the current version of the data agreement. Read it again.",
    );
  }
  const { name, email } = await accountOf(call, actor);
  await call.tx
    .insert(agreementVersions)
    .values({ taskId: task.id, ...task.agreement })
    .onConflictDoNothing();
  await call.tx.insert(acceptances).values({ teamId, version, name, email, at: call.now }).onConflictDoNothing();
  await call.tx.update(teams).set({ agreed: version }).where(eq(teams.id, teamId));
}

export const acceptAgreement = useCase({
  name: "acceptAgreement",
  summary: "Accept the task's data agreement for your team",
  route: "POST /tasks/:task/team/agreement",
  input: inTask.extend({ version: agreementVersion }),
  output: teamView,
  access: access.member,
  async run(call, { version }, grant) {
    await recordAcceptance(call, grant, grant.team.id, version);
    return viewTeam(call, grant.task, grant.team.id);
  },
});
