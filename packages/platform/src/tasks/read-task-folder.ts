import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask, line, sha256 } from "../calls/fields.ts";
import { invalid } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { job } from "../derivations/derivation.ts";
import { outputOf } from "../derivations/request.ts";
import { ORGANIZERS } from "../files/store-file.ts";
import { files } from "../files/tables.ts";
import { readingLimits } from "../runs/reading-limits.ts";
import { finding } from "./finding.ts";
import type { TaskDocument } from "./task-file.ts";
import { missingHashes } from "./task-uploads.ts";
import { unpackTaskFolder } from "./unpack-task-folder.ts";

export const readTaskFolder = useCase({
  name: "readTaskFolder",
  summary: "Unpack an uploaded zip of a task folder into a document and files that can be applied. It changes no task",
  route: "POST /tasks/:task/uploads/:sha256/unpack",
  input: inTask.extend({ sha256, name: line().default("folder.zip").describe("The upload's name.") }),
  output: z.object({
    document: z.custom<TaskDocument>().optional().describe("Absent when a finding is an error."),
    files: z.record(z.string(), z.object({ name: z.string(), sha256: z.string() })),
    findings: z.array(finding.extend({ keyLine: z.number().describe("The line in task.yaml.") })),
    keyLines: z.record(z.string(), z.number()).describe("The line in task.yaml of each dotted key."),
  }),
  access: access.organizerAside,
  async run(call, { sha256, name }, { task }) {
    if ((await missingHashes(call, task, [sha256])).length > 0) throw invalid("file", "Upload the folder again.");
    const input = { zip: { name, sha256 }, slug: task.slug, limits: readingLimits(call.context) };
    const unpacked = await outputOf(call, job(task.id, unpackTaskFolder, input));
    if (unpacked.fault) throw invalid("file", unpacked.fault);
    // They came from an organizer's upload, so a document may name them.
    const rows = Object.values(unpacked.files).map(({ sha256, size }) => {
      return { taskId: task.id, owner: ORGANIZERS, sha256, size, storedAt: call.now };
    });
    if (rows.length > 0) await call.tx.insert(files).values(rows).onConflictDoNothing();
    return unpacked;
  },
  audit: () => null,
});
