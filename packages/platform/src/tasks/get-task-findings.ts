import { z } from "zod";
import * as access from "../access/rules.ts";
import { flag, inTask } from "../calls/fields.ts";
import { NotYet, useCase } from "../calls/use-case.ts";
import { finding } from "./finding.ts";
import { reviewOnSite } from "./write-task.ts";

export const getTaskFindings = useCase({
  name: "getTaskFindings",
  summary: "List the warnings on the task as it stands",
  route: "GET /tasks/:task/findings",
  input: inTask.extend({ atOnce: flag.optional().describe("Do not wait for a worker to read the task's files.") }),
  output: z.object({
    findings: z.array(finding),
    fixedBoards: z
      .array(z.object({ phase: z.string(), subtask: z.string() }))
      .default([])
      .describe("Those that cannot be removed: they have opened, or have uploaded baselines."),
    ready: z.boolean().default(true).describe("False where `atOnce` left the task unchecked."),
  }),
  access: access.organizerAside,
  run: (call, { atOnce }, { task }) =>
    reviewOnSite(call, task, task).catch((error: unknown) => {
      if (atOnce && error instanceof NotYet) return { findings: [], ready: false };
      throw error;
    }),
});
