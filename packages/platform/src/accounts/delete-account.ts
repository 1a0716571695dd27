import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { recordInAudit } from "../audit/record.ts";
import { nothing } from "../calls/fields.ts";
import { type Call, NotYet, useCase } from "../calls/use-case.ts";
import { lockTask } from "../calls/work.ts";
import { currentTask } from "../tasks/task.ts";
import { leave, whyNotStopOrganizing } from "../teams/membership.ts";
import { participants, type Team, teams } from "../teams/tables.ts";
import { requireAnotherAdministrator, whyNotStopAdministering } from "./administrators.ts";
import { givenPassword } from "./passwords.ts";
import { holdProvedAccount, proveOwnAccount } from "./prove-password.ts";
import { accounts } from "./tables.ts";

function placesOf({ tx }: Call, accountId: string): Promise<{ taskId: string; team: Team | null }[]> {
  return tx
    .select({ taskId: participants.taskId, team: teams })
    .from(participants)
    .leftJoin(teams, eq(teams.id, participants.teamId))
    .where(and(eq(participants.accountId, accountId), isNull(participants.leftAt)))
    .orderBy(participants.taskId);
}

export const previewAccountDeletion = useCase({
  name: "previewAccountDeletion",
  summary: "Ask whether your account can be deleted now. It changes nothing",
  route: "GET /account/deletion",
  input: nothing,
  output: z.object({ whyNot: z.string().nullable() }),
  access: access.signedIn,
  async run(call, _input, { accountId, administrator }) {
    let refusal = administrator ? await whyNotStopAdministering(call, accountId) : undefined;
    for (const { taskId, team } of await placesOf(call, accountId)) {
      if (!team) refusal ??= await whyNotStopOrganizing(call, await currentTask(call, taskId), accountId);
    }
    return { whyNot: refusal?.message ?? null };
  },
});

export const deleteAccount = useCase({
  name: "deleteAccount",
  summary: "Delete your account. Your teams' runs and results stay",
  route: "DELETE /account",
  input: z.object({ password: givenPassword }),
  output: nothing,
  access: access.signedIn,
  prepare: (call, { password }, actor) => proveOwnAccount(call, actor, password),
  async run(call, _input, { accountId }) {
    await requireAnotherAdministrator(call, accountId);
    // Tasks before the account, the order in which joining takes them. Once it is held, it can join no more.
    const locked = (await placesOf(call, accountId)).map((place) => place.taskId);
    for (const id of locked) await lockTask(call, { id }, "exclusive");
    await holdProvedAccount(call, call.prepared, "update");
    for (const { taskId, team } of await placesOf(call, accountId)) {
      if (!locked.includes(taskId)) throw new NotYet(async () => {});
      await leave(call, await currentTask(call, taskId), accountId, team);
      await recordInAudit(call, "deleteAccount", {}, taskId);
    }
    // The call's own audit entry is the site's, and no task's document has changed.
    call.lock = undefined;
    await call.tx.delete(accounts).where(eq(accounts.id, accountId));
    return {};
  },
});
