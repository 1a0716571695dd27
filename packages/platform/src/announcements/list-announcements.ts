import { desc, eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { announcements } from "./tables.ts";

export const announcementView = z.object({
  id: z.string(),
  title: z.string(),
  text: z.string().describe("Markdown."),
  postedAt: z.date(),
});

export const listAnnouncements = useCase({
  name: "listAnnouncements",
  summary: "List a task's announcements, newest first",
  route: "GET /tasks/:task/announcements",
  input: inTask,
  output: z.object({ announcements: z.array(announcementView) }),
  access: access.reader,
  run: async ({ tx }, _input, { task }) => ({
    announcements: await tx
      .select()
      .from(announcements)
      .where(eq(announcements.taskId, task.id))
      .orderBy(desc(announcements.postedAt), announcements.id),
  }),
});
