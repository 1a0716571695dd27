import { and, eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask, isUuid, segment } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { announcements } from "./tables.ts";

export const removeAnnouncement = useCase({
  name: "removeAnnouncement",
  summary: "Take an announcement off the task's page. The audit log keeps its text",
  route: "DELETE /tasks/:task/announcements/:announcement",
  input: inTask.extend({ announcement: segment }),
  output: z.object({ title: z.string() }),
  access: access.organizerAside,
  async run({ tx }, { announcement }, { task }) {
    const thisOne = and(eq(announcements.taskId, task.id), eq(announcements.id, announcement));
    const [removed] = isUuid(announcement) ? await tx.delete(announcements).where(thisOne).returning() : [];
    if (!removed) throw notFound("such announcement in this task");
    return { title: removed.title };
  },
  audit: (_input, output) => ({ ...output }),
});
