import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { lockTask } from "../calls/work.ts";
import { participants } from "../teams/tables.ts";
import { tasks } from "./tables.ts";
import { blankSource, name } from "./task-file.ts";

export const createTask = useCase({
  name: "createTask",
  summary: "Start a task, which only you can see until its first document is applied",
  route: "POST /tasks",
  status: 201,
  input: z.object({ slug: name }),
  output: z.object({ slug: z.string() }),
  access: access.taskCreator,
  async run(call, { slug }, actor) {
    const source = blankSource(slug);
    const [created] = await call.tx
      .insert(tasks)
      .values({ slug, source, draft: true, createdAt: call.now })
      .onConflictDoNothing()
      .returning();
    if (created) {
      await call.tx.insert(participants).values({ taskId: created.id, accountId: actor.accountId, joinedAt: call.now });
    } else {
      // Starting one's own draft again is harmless, and is what a second try after a refused first push does.
      const [own] = await call.tx
        .select({ id: tasks.id })
        .from(tasks)
        .innerJoin(participants, and(eq(participants.taskId, tasks.id), eq(participants.accountId, actor.accountId)))
        .where(and(eq(tasks.slug, slug), eq(tasks.draft, true), isNull(participants.leftAt)));
      if (!own)
        throw new Refusal(409, "slug-taken", `There is already a task "${slug}" on this site. Choose another slug.`);
    }
    await lockTask(call, { slug }, "shared");
    return { slug };
  },
});
