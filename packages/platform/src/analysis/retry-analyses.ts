import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { retryDerivations } from "../derivations/retry.ts";
import { derivations } from "../derivations/tables.ts";

export const retryAnalyses = useCase({
  name: "retryAnalyses",
  summary: "Try again the task's analyses that failed, or that needed more memory or time than a worker had",
  route: "POST /tasks/:task/analyses/retry",
  input: inTask,
  output: z.object({ retried: z.number() }),
  access: access.organizerAside,
  run: async (call, _input, { task }) => ({
    retried: await retryDerivations(call, and(eq(derivations.taskId, task.id), isNotNull(derivations.topic))),
  }),
});
