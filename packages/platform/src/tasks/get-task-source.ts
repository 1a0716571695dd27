import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import type { TaskDocument } from "./task-file.ts";
import { versionOf } from "./version.ts";

export const getTaskSource = useCase({
  name: "getTaskSource",
  summary: "Read the task's document and the files that it names, to edit them",
  route: "GET /tasks/:task/document",
  input: inTask,
  output: z.object({
    document: z.custom<TaskDocument>().describe("The task file, as JSON, with its defaults filled in."),
    files: z.record(z.string(), z.object({ name: z.string(), sha256: z.string() })),
    version: z.string().describe("Give it back as `basedOn`."),
    draft: z.boolean(),
    golds: z
      .array(z.object({ subtask: z.string(), phase: z.string(), current: z.string(), staged: z.string().nullable() }))
      .describe("The hash of each board's gold, and of a staged correction's."),
  }),
  access: access.organizerAside,
  run: async (_call, _input, { task }) => ({
    document: task.document,
    files: task.files,
    version: versionOf(task),
    draft: task.draft,
    golds: task.boards.map(({ subtask, phase, reference, staged }) => {
      return { subtask, phase, current: reference.files.gold.sha256, staged: staged?.files.gold.sha256 ?? null };
    }),
  }),
});
