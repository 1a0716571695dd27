import { randomUUID } from "node:crypto";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { email } from "../accounts/email.ts";
import { linkField, linkTo } from "../accounts/links.ts";
import { hashSecret, newSecret } from "../accounts/secrets.ts";
import { inTask } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { DAY_MS } from "../durations.ts";
import { countMailTo } from "../mail/limits.ts";
import { postMail } from "../mail/post.ts";
import { countInvitation } from "./limits.ts";
import { invitations } from "./tables.ts";

const INVITATION_DAYS = 14;

export const invite = useCase({
  name: "invite",
  summary: "Make a single-use invitation: to your team or, if you organize the task, for a co-organizer",
  route: "POST /tasks/:task/invitations",
  status: 201,
  input: inTask.extend({ email: email.optional().describe("Where mail is set up, the link is also sent here.") }),
  output: z.object({ id: z.string(), link: linkField, expiresAt: z.date(), mailed: z.boolean() }),
  access: access.insider,
  async prepare(call, input, { actor }) {
    await countInvitation(call, actor);
    if (input.email) await countMailTo(call, input.email, "invitations");
  },
  async run(call, input, { task, team, actor }) {
    if (team?.status === "removed" || team?.status === "disqualified") {
      throw new Refusal(403, "not-admitted", `Your team was ${team.status}, and can take no new members.`);
    }
    const [id, secret] = [randomUUID(), newSecret()];
    const expiresAt = new Date(+call.now + INVITATION_DAYS * DAY_MS);
    const to = call.context.settings.smtpUrl ? input.email : undefined;
    await call.tx.insert(invitations).values({
      id,
      taskId: task.id,
      teamId: team?.id,
      secretHash: hashSecret(secret),
      email: to,
      invitedBy: actor.accountId,
      expiresAt,
    });
    const link = linkTo(call.context, `/invitations/${secret}`);
    const { title } = task.document;
    if (to) {
      const role = team ? `join the team ${team.name} in` : "help organize";
      const text = `${actor.name} invites you to ${role} the shared task "${title}".\n\n${link}\n\nThe link works once, within ${INVITATION_DAYS} days. If you did not expect it, ignore this mail.\n`;
      await postMail(call, [to], `[${title}] An invitation`, text);
    }
    return { id, link, expiresAt, mailed: to !== undefined };
  },
  audit: (input, output) => ({ invitation: output?.id, email: input.email }),
});
