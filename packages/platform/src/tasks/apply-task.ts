import { z } from "zod";
import * as access from "../access/rules.ts";
import { boardKey } from "../boards/reference.ts";
import { flag, inTask, line, sha256 } from "../calls/fields.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { plainName } from "../files/plain-name.ts";
import { change, changesBetween } from "./changes.ts";
import { error, finding, refuseErrors } from "./finding.ts";
import { namedFiles } from "./named-files.ts";
import type { Task } from "./task.ts";
import { parseTaskFile, type TaskDocument, type TaskSource } from "./task-file.ts";
import { missingHashes } from "./task-uploads.ts";
import { basedOn, requireUnchanged } from "./version.ts";
import { writeTask } from "./write-task.ts";

export const applyTask = useCase({
  name: "applyTask",
  summary: "Make a task what this document says. It can be repeated, and deletes no run",
  route: "PUT /tasks/:task",
  input: inTask.extend({
    document: z.unknown().describe("The task file, as JSON."),
    files: z
      .record(line(1000), z.object({ sha256, name: line().optional() }))
      .default({})
      .describe("The uploaded file behind each path in the document."),
    dryRun: flag.default(false).describe("Say what would change, and change nothing."),
    basedOn,
  }),
  output: z.object({
    changes: z.array(change),
    findings: z
      .array(finding)
      .describe("Warnings. With an error the answer is 422 `invalid-task`, which lists them all."),
    staged: z
      .array(z.string())
      .describe("Boards with runs whose reference would change. Their runs are scored again first."),
  }),
  access: access.organizer,
  async run(call, input, { task }) {
    requireUnchanged(task, input.basedOn);
    const { document, findings } = parseTaskFile(input.document);
    refuseErrors(findings);
    const source = await sourceOf(call, task, document as TaskDocument, input.files);
    const review = await writeTask(call, task, source, input.dryRun);
    return {
      changes: changesBetween(task.draft ? undefined : task, source),
      findings: review.findings,
      staged: review.boards.filter((board) => board.staged).map(boardKey),
    };
  },
  audit: ({ dryRun }, output) =>
    dryRun || !output?.changes.length ? null : { changes: output.changes, staged: output.staged },
});

async function sourceOf(
  call: Call,
  task: Task,
  document: TaskDocument,
  given: Record<string, { sha256: string; name?: string }>,
): Promise<TaskSource> {
  const named = namedFiles(document).map((file) => ({
    ...file,
    blob: Object.hasOwn(given, file.path) ? given[file.path] : undefined,
  }));
  const missing = await missingHashes(
    call,
    task,
    named.flatMap(({ blob }) => blob?.sha256 ?? []),
  );
  refuseErrors([
    ...(document.slug === task.slug
      ? []
      : [error("other-task", ["slug"], `This task's slug is "${task.slug}", and cannot change.`)]),
    ...named.flatMap(({ path, key, blob }) =>
      blob && !missing.includes(blob.sha256)
        ? []
        : error("missing-file", key, `${path} has not been uploaded to this task.`),
    ),
  ]);
  const files = named.flatMap(({ path, blob }) =>
    blob ? [[path, { name: plainName(blob.name ?? path), sha256: blob.sha256 }] as const] : [],
  );
  return { document, files: Object.fromEntries(files) };
}
