import { hasSpans } from "@goldrun/scoring";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { optionsOf } from "../boards/reference.ts";
import { Download, download } from "../calls/download.ts";
import { onBoard } from "../calls/fields.ts";
import { invalid } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { job } from "../derivations/derivation.ts";
import { outputInTurn, peekInTurn, type TopicalJob } from "../derivations/turns.ts";
import type { Board } from "../tasks/task.ts";
import { entrantsOf } from "./entrants.ts";
import { type SilverCorpus, type SilverOrder, voteSilverCorpus } from "./pool-runs.ts";
import { readiness, readinessOf, waitForAnalysis } from "./readiness.ts";
import { votersAmong } from "./voters.ts";

const FORMATS = ["table", "brat", "pubannotation"] as const;

/** BRAT needs spans, and PubAnnotation the texts too. */
export function silverFormatsOf({ reference }: Board): SilverOrder["format"][] {
  const options = optionsOf(reference);
  if (!options || !hasSpans(options)) return ["table"];
  return reference.files.released.texts ? [...FORMATS] : ["table", "brat"];
}

const order = onBoard.extend({
  votes: z.coerce
    .number({ error: "Give a number of votes." })
    .int("Give a whole number.")
    .min(1, "Give 1 or more.")
    .describe("How many runs must agree on an item."),
  format: z.enum(FORMATS).default("table"),
  documents: z.enum(["background", "all"]).default("background").describe("`background` is those that are not scored."),
});

async function silverJob(
  call: Call,
  { votes, format, documents }: SilverOrder,
  grant: access.OnBoard,
): Promise<TopicalJob<SilverCorpus>> {
  const { task, board } = grant;
  const voters = votersAmong(call.context, grant, await entrantsOf(call, board));
  const formats = silverFormatsOf(board);
  if (!formats.includes(format)) throw invalid("format", `This board's can be had as: ${formats.join(", ")}.`);
  if (votes > voters.runs.length) {
    throw invalid("votes", `No item can have more than ${voters.runs.length}: one from each run that votes.`);
  }
  return { ...job(task.id, voteSilverCorpus, { ...voters, votes, format, documents }), topic: `silver ${board.id}` };
}

const loss = z.object({ what: z.string(), count: z.number(), example: z.string() });

export const getSilverCorpus = useCase({
  name: "getSilverCorpus",
  summary: "Make a silver corpus by the vote of a board's runs, and see what it holds",
  route: "GET /tasks/:task/subtasks/:subtask/silver",
  input: order.extend({ wait: waitForAnalysis }),
  output: readiness.extend({
    corpus: z
      .object({ annotations: z.number(), losses: z.array(loss).describe("What the format could not keep.") })
      .nullable(),
  }),
  access: access.boardOrganizer,
  async run(call, input, grant) {
    const state = await peekInTurn(call.context, await silverJob(call, input, grant), input.wait);
    return { ...readinessOf(state, grant), corpus: state.output ?? null };
  },
});

export const downloadSilverCorpus = useCase({
  name: "downloadSilverCorpus",
  summary: "Download a silver corpus, as a table or as a zip of BRAT or PubAnnotation files",
  route: "GET /tasks/:task/subtasks/:subtask/silver/file",
  input: order,
  output: download,
  access: access.boardOrganizer,
  async run(call, input, grant) {
    const { file } = await outputInTurn(call.context, await silverJob(call, input, grant));
    const name = `${grant.task.slug}-${grant.board.subtask}-${input.votes}-votes-${file.name}`;
    return Download.ofBlob(call.context, { ...file, name });
  },
});
