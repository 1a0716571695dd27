import { eq, isNotNull, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { recordInAudit } from "../audit/record.ts";
import { nothing } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { lockTask } from "../calls/work.ts";
import { site } from "../site/tables.ts";
import { tasks } from "../tasks/tables.ts";

export const getPause = useCase({
  name: "getPause",
  summary: "See whether the site is paused after a restore, or a task after an import",
  route: "GET /site/pause",
  input: nothing,
  output: z.object({
    site: z.boolean().describe("All mail is held."),
    tasks: z.array(z.string()).describe("The slugs of the tasks whose schedules release nothing."),
  }),
  access: access.anyone,
  async run({ tx }) {
    const { rows } = await tx.execute<{ site: boolean; tasks: string[] }>(sql`
      select exists (select from ${site} where ${site.pausedAt} is not null) as site,
        array(select ${tasks.slug} from ${tasks} where ${tasks.pausedAt} is not null and not ${tasks.draft}) as tasks`);
    return rows[0] ?? { site: false, tasks: [] };
  },
});

export const resumeSite = useCase({
  name: "resumeSite",
  summary: "End the pause. Held mail is sent, and whatever the schedules have made due since is released at once",
  route: "POST /site/resume",
  input: nothing,
  output: nothing,
  access: access.administrator,
  async run(call) {
    const paused = await call.tx
      .select({ id: tasks.id })
      .from(tasks)
      .where(isNotNull(tasks.pausedAt))
      .orderBy(tasks.id);
    for (const task of paused) {
      // A copy, since a call's own lock and audit entry are of one task at most.
      const onTask = { ...call };
      await lockTask(onTask, task, "exclusive");
      await call.tx
        .update(tasks)
        .set({ pausedAt: null, revision: sql`gen_random_uuid()` })
        .where(eq(tasks.id, task.id));
      await recordInAudit(onTask, "resumeTask", {});
    }
    await call.tx.update(site).set({ pausedAt: null });
    return {};
  },
});
