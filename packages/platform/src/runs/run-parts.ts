import { z } from "zod";
import * as access from "../access/rules.ts";
import { scoredFiles } from "../boards/reference.ts";
import { Download, download } from "../calls/download.ts";
import { ofRun } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { job } from "../derivations/derivation.ts";
import { outputOf } from "../derivations/request.ts";
import { plainName } from "../files/plain-name.ts";
import { readingLimits } from "./reading-limits.ts";
import { listZippedRuns, unzipRun, type ZipOfRuns } from "./split-zip.ts";

const partView = z.object({
  part: z.number().describe("Its number, from 0."),
  path: z.string().describe("Where it is in the zip."),
  fileName: z.string().describe("The name of its download. A folder comes as a zip."),
  files: z.number(),
});

async function findParts(
  call: Call,
  { task, board, run }: access.OnRun,
): Promise<{ zipped?: ZipOfRuns; parts: z.input<typeof partView>[] }> {
  const score = scoredFiles(board.reference)?.released.score;
  if (!score || !run.problems.some(({ code }) => code === "several-runs")) return { parts: [] };
  const zipped = { zip: { name: run.fileName, sha256: run.sha256 }, score, limits: readingLimits(call.context) };
  const listed = await outputOf(call, job(task.id, listZippedRuns, zipped));
  const parts = listed.map(({ path, files, isFolder }, part) => {
    return { part, path, files, fileName: plainName(path) + (isFolder ? ".zip" : "") };
  });
  // One part would be the same zip over again.
  return { zipped, parts: parts.length > 1 ? parts : [] };
}

export const listRunParts = useCase({
  name: "listRunParts",
  summary: "List the runs inside a zip that was rejected as `several-runs`",
  route: "GET /runs/:id/parts",
  input: ofRun,
  output: z.object({ parts: z.array(partView).describe("Empty for any other run.") }),
  access: access.runOwner,
  run: (call, _input, grant) => findParts(call, grant),
});

export const downloadRunPart = useCase({
  name: "downloadRunPart",
  summary: "Download one of the runs inside such a zip, ready to be uploaded on its own",
  route: "GET /runs/:id/parts/:part",
  input: ofRun.extend({ part: z.coerce.number().int().min(0) }),
  output: download,
  access: access.runOwner,
  async run(call, { part }, grant) {
    const { zipped, parts } = await findParts(call, grant);
    const found = parts[part];
    if (!zipped || !found) throw notFound("such part of this run");
    const { sha256 } = await outputOf(call, job(grant.task.id, unzipRun, { ...zipped, part }));
    return Download.ofBlob(call.context, { name: found.fileName, sha256 });
  },
});
