import { z } from "zod";
import * as access from "../access/rules.ts";
import { ofLink } from "../accounts/links.ts";
import { useCase } from "../calls/use-case.ts";
import { currentTask } from "../tasks/task.ts";
import { findInvitation } from "./invitations.ts";
import { whyNotJoin } from "./membership.ts";

export const getInvitation = useCase({
  name: "getInvitation",
  summary: "Read what an invitation is for, without using it",
  route: "GET /invitations/:secret",
  input: ofLink,
  output: z.object({
    task: z.string(),
    title: z.string(),
    team: z.string().nullable().describe("Null for a co-organizer."),
    invitedBy: z.string(),
    expiresAt: z.date(),
    whyNot: z.string().nullable().describe("Why you cannot accept it, if you are signed in and cannot."),
  }),
  access: access.anyone,
  async run(call, { secret }) {
    const invitation = await findInvitation(call, secret);
    const task = await currentTask(call, invitation.taskId);
    const refusal = call.actor && (await whyNotJoin(call, task, call.actor.accountId, invitation.teamId));
    return { ...invitation, task: task.slug, title: task.document.title, whyNot: refusal?.message ?? null };
  },
});
