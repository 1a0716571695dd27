import { and, eq, inArray, isNull, or } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { flag, inTask, line, paragraphs } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { mailParticipants } from "../mail/post.ts";
import { participants, teams } from "../teams/tables.ts";
import { announcementView } from "./list-announcements.ts";
import { announcements } from "./tables.ts";

export const postAnnouncement = useCase({
  name: "postAnnouncement",
  summary: "Put an announcement on the task's page, where anyone can read it, and mail it to the teams",
  route: "POST /tasks/:task/announcements",
  status: 201,
  input: inTask.extend({
    title: line(),
    text: paragraphs().describe("Markdown."),
    mail: flag.default(true).describe("Mail it to the organizers, and to every team that is admitted or waiting."),
  }),
  output: announcementView.extend({ mailed: z.boolean().describe("Never true on a site that sends no mail.") }),
  access: access.organizerAside,
  async run(call, { title, text, mail }, { task }) {
    const [posted] = await call.tx
      .insert(announcements)
      .values({ taskId: task.id, title, text, postedAt: call.now })
      .returning();
    if (mail) {
      const takingPart = call.tx
        .select({ id: teams.id })
        .from(teams)
        .where(and(eq(teams.taskId, task.id), inArray(teams.status, ["admitted", "waiting"])));
      const who = or(isNull(participants.teamId), inArray(participants.teamId, takingPart));
      await mailParticipants(call, task, who, title, text);
    }
    return { ...(posted as NonNullable<typeof posted>), mailed: mail && Boolean(call.context.settings.smtpUrl) };
  },
});
