import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { ofLink } from "../accounts/links.ts";
import { useCase } from "../calls/use-case.ts";
import { lockTask } from "../calls/work.ts";
import { mailOrganizers, mailTeam } from "../mail/post.ts";
import { currentTask } from "../tasks/task.ts";
import { findInvitation } from "./invitations.ts";
import { join, requireMayJoin } from "./membership.ts";
import { invitations } from "./tables.ts";

export const acceptInvitation = useCase({
  name: "acceptInvitation",
  summary: "Join a team, or a task's organizers, with an invitation",
  route: "POST /invitations/:secret/accept",
  input: ofLink,
  output: z.object({ task: z.string(), team: z.string().nullable().describe("Null for a co-organizer.") }),
  access: access.signedIn,
  async run(call, { secret }, actor) {
    await lockTask(call, { id: (await findInvitation(call, secret)).taskId }, "exclusive");
    // It may have been used or taken back while this call waited for the lock.
    const { id, taskId, teamId, team, invitedBy } = await findInvitation(call, secret);
    const task = await currentTask(call, taskId);
    await requireMayJoin(call, task, actor.accountId, teamId);
    await call.tx.delete(invitations).where(eq(invitations.id, id));
    // Those already there are told, in case the link fell into other hands.
    const text = `${actor.name} has joined ${team ?? "the organizers"}, with an invitation from ${invitedBy}.`;
    if (teamId) await mailTeam(call, task, teamId, "Your team has a new member", text);
    else await mailOrganizers(call, task, "There is a new organizer", text);
    await join(call, task, actor.accountId, teamId);
    return { task: task.slug, team };
  },
  audit: (_input, output) => (output?.team ? { team: output.team } : { as: "organizer" }),
});
