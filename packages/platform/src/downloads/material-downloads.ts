import { z } from "zod";
import { enforce, whyNotGetMaterial } from "../access/policy.ts";
import * as access from "../access/rules.ts";
import type { Standing } from "../access/standing.ts";
import { type Download, download } from "../calls/download.ts";
import { inTask, segment } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { outputOf } from "../derivations/request.ts";
import { handOut, rememberHandedOut } from "./hand-out.ts";
import { materialsOf, repackingJob } from "./materials.ts";

async function handOutMaterial(
  call: Call,
  input: { subtask?: string; name: string },
  standing: Standing,
): Promise<Download> {
  const { subtask = null, name } = input;
  const material = materialsOf(standing.task).find((known) => known.subtask === subtask && known.name === name);
  if (!material) throw notFound(`file "${name}" here`);
  enforce(whyNotGetMaterial(standing, material.from));
  const { kind, blob } = material;
  const { sha256 } =
    kind === "trainTexts" ? await outputOf(call, repackingJob(call.context, standing.task, blob)) : blob;
  if (standing.team && kind !== "trainTexts") await rememberHandedOut(call, standing.task, [blob]);
  return handOut(call, standing, subtask ? `${subtask}/${name}` : name, { name, sha256 });
}

const name = z.string().max(500);

export const downloadFile = useCase({
  name: "downloadFile",
  summary: "Download one of the task's files, such as its guidelines",
  route: "GET /tasks/:task/files/:name",
  input: inTask.extend({ name }),
  output: download,
  access: access.participant,
  run: handOutMaterial,
});

export const downloadSubtaskFile = useCase({
  name: "downloadSubtaskFile",
  summary: "Download a sub-task's training data or gazetteer",
  route: "GET /tasks/:task/subtasks/:subtask/files/:name",
  input: inTask.extend({ subtask: segment, name }),
  output: download,
  access: access.participant,
  run: handOutMaterial,
});
