import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { inTask, sha256 } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { ORGANIZERS } from "../files/store-file.ts";
import { files } from "../files/tables.ts";
import type { Task } from "./task.ts";

/**
 * A hash is recognised only among what this task's organizers uploaded, so that knowing one gives nobody a file.
 * The rows stay locked, and get a new day, so that the clean-up cannot take a file that a push is about to name.
 */
export async function missingHashes({ tx, now }: Work, task: Task, hashes: string[]): Promise<string[]> {
  const present = await tx
    .update(files)
    .set({ storedAt: now })
    .where(and(eq(files.taskId, task.id), eq(files.owner, ORGANIZERS), inArray(files.sha256, hashes)))
    .returning({ sha256: files.sha256 });
  return [...new Set(hashes)].filter((hash) => !present.some((file) => file.sha256 === hash));
}

export const findMissingFiles = useCase({
  name: "findMissingFiles",
  summary: "Ask which of these files the task lacks",
  route: "POST /tasks/:task/uploads/missing",
  input: inTask.extend({ hashes: z.array(sha256).max(2000) }),
  output: z.object({ missing: z.array(z.string()) }),
  access: access.organizerAside,
  async run(call, { hashes }, { task }) {
    const missing = new Set(await missingHashes(call, task, hashes));
    // So that a push mends a file that the store has lost.
    for (const hash of hashes) if (!missing.has(hash) && !(await call.context.blobs.has(hash))) missing.add(hash);
    return { missing: [...missing] };
  },
  audit: () => null,
});

export const uploadTaskFile = useCase({
  name: "uploadTaskFile",
  summary: "Upload a file for the task's document to name. One that nothing names goes after a day",
  route: "POST /tasks/:task/uploads",
  status: 201,
  input: inTask,
  output: z.object({ name: z.string(), sha256: z.string(), size: z.number() }),
  access: access.organizerAside,
  upload: async (_call, _input, { task }) => ({ taskId: task.id, owner: ORGANIZERS }),
  run: async ({ file }) => file,
});

export const downloadTaskFile = useCase({
  name: "downloadTaskFile",
  summary: "Download one of the files that the task's document names, as it was given",
  route: "GET /tasks/:task/uploads/:sha256",
  input: inTask.extend({ sha256 }),
  output: download,
  access: access.organizerAside,
  async run({ context }, input, { task }) {
    const named = [task.files, ...task.boards.map((board) => board.reference.written.files)].flatMap(Object.values);
    const file = named.find((blob) => blob.sha256 === input.sha256);
    if (!file) throw notFound("such file in this task");
    return Download.ofBlob(context, file);
  },
});
