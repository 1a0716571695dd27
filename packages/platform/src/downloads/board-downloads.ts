import * as access from "../access/rules.ts";
import { download } from "../calls/download.ts";
import { onBoard } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { outputOf } from "../derivations/request.ts";
import { handOut } from "./hand-out.ts";
import { repackingJob } from "./materials.ts";

export const downloadTexts = useCase({
  name: "downloadTexts",
  summary: "Download a board's texts, as a zip",
  route: "GET /tasks/:task/subtasks/:subtask/texts",
  input: onBoard,
  output: download,
  access: access.texts,
  async run(call, _input, grant) {
    const { task, board } = grant;
    const { texts } = board.reference.files.released;
    if (!texts) throw notFound("zip of texts on this board");
    const { sha256 } = await outputOf(call, repackingJob(call.context, task, texts));
    return handOut(call, grant, `${board.key}/texts`, { name: `${task.slug}-${board.subtask}-texts.zip`, sha256 });
  },
});

export const downloadMentions = useCase({
  name: "downloadMentions",
  summary: "Download the mentions that a board asks answers for, as a table",
  route: "GET /tasks/:task/subtasks/:subtask/mentions",
  input: onBoard,
  output: download,
  access: access.texts,
  async run(call, _input, grant) {
    const { task, board } = grant;
    const { mentions } = board.reference;
    if (!mentions) throw notFound("table of given mentions on this board");
    return handOut(call, grant, `${board.key}/mentions`, {
      ...mentions,
      name: `${task.slug}-${board.subtask}-mentions.tsv`,
    });
  },
});

export const downloadGold = useCase({
  name: "downloadGold",
  summary: "Download a board's gold as it was given, once it is released",
  route: "GET /tasks/:task/subtasks/:subtask/gold",
  input: onBoard,
  output: download,
  access: access.gold,
  run: (call, _input, grant) => handOut(call, grant, `${grant.board.key}/gold`, grant.board.reference.files.gold),
});
