import { furtherSetNames } from "@goldrun/scoring";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { optionsOf } from "../boards/reference.ts";
import { Download, download } from "../calls/download.ts";
import { ofRun } from "../calls/fields.ts";
import { invalid, notFound, Refusal } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { type Derivation, job } from "../derivations/derivation.ts";
import { outputInTurn, peekInTurn, type TopicalJob } from "../derivations/turns.ts";
import { type AnalysedRun, analyseRun, markRun } from "./analyse-run.ts";
import { analysedFiles } from "./analysed-files.ts";
import { findingView, verdict } from "./finding-view.ts";
import { readiness, readinessOf, waitForAnalysis } from "./readiness.ts";

const set = z.enum(furtherSetNames);
const ofErrors = ofRun.extend({
  set: set.optional().describe("In an end-to-end task: this set, in place of the mentions."),
});

/** A team's jobs take turns, so that its looks hold up one verdict at most. */
function errorsJob<More extends object, Output>(
  { context }: Call,
  { task, board, run, team }: access.OnRun,
  derivation: Derivation<AnalysedRun & More, Output>,
  more: Pick<AnalysedRun, "set"> & More,
): TopicalJob<Output> {
  if (run.status !== "accepted")
    throw new Refusal(409, "not-accepted", `This run is ${run.status}, so it has no score.`);
  const files = analysedFiles(context, board);
  if (more.set && !optionsOf(board.reference)?.endToEnd) throw invalid("set", "Only an end-to-end task has sets.");
  const input = { ...files, run: { name: run.fileName, sha256: run.sha256 }, ...more };
  return { ...job(task.id, derivation, input), topic: `errors ${team?.id ?? task.id}` };
}

const tally = z.object({ verdict, gold: z.string().nullable(), predicted: z.string().nullable(), count: z.number() });
const breakdown = z.object({
  name: z.string(),
  gold: z.number(),
  predicted: z.number(),
  correct: z.number(),
  precision: z.number(),
  recall: z.number(),
});

const summary = z.object({
  given: z.boolean().describe("The mentions are given, so `recall` is the accuracy."),
  counts: z.record(verdict, z.number()),
  confusion: z.array(tally),
  frequent: z.array(tally),
  byLength: z.array(breakdown),
  bySeen: z.array(breakdown),
  documents: z.array(z.object({ document: z.string(), correct: z.number(), errors: z.number() })),
});

export const getRunErrors = useCase({
  name: "getRunErrors",
  summary: "See where a run went wrong, once the gold is released",
  route: "GET /runs/:id/errors",
  input: ofErrors.extend({ wait: waitForAnalysis }),
  output: readiness.extend({ sets: z.array(set).describe("What `set` may be."), errors: summary.nullable() }),
  access: access.runErrors,
  async run(call, { set, wait }, grant) {
    const state = await peekInTurn(call.context, errorsJob(call, grant, analyseRun, { set }), wait);
    const sets = optionsOf(grant.board.reference)?.endToEnd ? [...furtherSetNames] : [];
    return { ...readinessOf(state, grant), sets, errors: state.output?.summary ?? null };
  },
});

export const downloadRunErrors = useCase({
  name: "downloadRunErrors",
  summary: "Download every error of a run, as CSV",
  route: "GET /runs/:id/errors.csv",
  input: ofErrors,
  output: download,
  access: access.runErrors,
  async run(call, { set }, grant) {
    const { table } = await outputInTurn(call.context, errorsJob(call, grant, analyseRun, { set }));
    return Download.ofBlob(call.context, table);
  },
});

const piece = z.object({
  text: z.string(),
  inGold: z.boolean(),
  inRun: z.boolean(),
  correct: z.boolean(),
  tags: z.array(z.string()).describe("The errors that end here, in words."),
});

export const getMarkedDocument = useCase({
  name: "getMarkedDocument",
  summary: "Read one document, with the gold and a run's predictions marked on it",
  route: "GET /runs/:id/errors/document",
  input: ofErrors.extend({ name: z.string({ error: "Give a document's name." }) }),
  output: z.object({
    marked: z
      .object({ document: z.string(), pieces: z.array(piece), notes: z.array(z.string()) })
      .nullable()
      .describe("Null where the board has no texts."),
    findings: z.array(findingView),
    previous: z.string().nullable().describe("Its neighbours, with the documents that have most errors first."),
    next: z.string().nullable(),
  }),
  access: access.runErrors,
  async run(call, { set, name }, grant) {
    const { summary } = await outputInTurn(call.context, errorsJob(call, grant, analyseRun, { set }));
    const names = summary.documents.map(({ document }) => document);
    const at = names.indexOf(name);
    if (at < 0) throw notFound("such scored document with gold or predictions");
    const shown = await outputInTurn(call.context, errorsJob(call, grant, markRun, { set, document: name }));
    return { ...shown, previous: names[at - 1] ?? null, next: names[at + 1] ?? null };
  },
});
