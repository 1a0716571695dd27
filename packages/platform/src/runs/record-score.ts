import { isDeepStrictEqual } from "node:util";
import { lowerIsBetter, metricOf } from "@goldrun/scoring";
import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { reviseBoards } from "../boards/revise.ts";
import { boards } from "../boards/tables.ts";
import { flag, line, ofRun, sha256 } from "../calls/fields.ts";
import { invalid, Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { phaseState } from "../schedule/state.ts";
import { tasks } from "../tasks/tables.ts";
import { awaitVerdict } from "./get-run.ts";
import { runView } from "./run-view.ts";
import { evaluations } from "./tables.ts";

const metrics = z.record(line(100), z.number());

export const recordScore = useCase({
  name: "recordScore",
  summary: "Record what your own script gave a run, on a board with `score: external`",
  route: "PUT /runs/:id/score",
  input: ofRun.extend({
    gold: sha256.describe("The hash of the gold that the script used: the board's, or a staged correction's."),
    primary: line(100),
    lowerIsBetter: flag.optional(),
    metrics,
    labels: z.record(line(100), metrics).optional(),
  }),
  output: runView,
  access: access.runOrganizer,
  async run(call, { id, gold, ...given }, grant) {
    const { board, run } = grant;
    const external = [board.reference, board.staged].flatMap((reference) =>
      reference?.scorer === "external" ? reference : [],
    );
    if (external.length === 0) throw new Refusal(409, "not-external", "goldrun scores this board's runs itself.");
    const reference = external.find(({ files }) => files.gold.sha256 === gold);
    if (!reference)
      throw new Refusal(409, "other-gold", "That is not this board's gold. Download it again, and score again.");
    if (run.status !== "accepted") throw new Refusal(409, "not-accepted", `This run is ${run.status}.`);
    const result = { ...given, lowerIsBetter: given.lowerIsBetter ?? lowerIsBetter(given.primary) };
    if (Number.isNaN(metricOf(result, result.primary))) {
      throw invalid(
        "primary",
        `"${result.primary}" is not among the metrics: ${Object.keys(result.metrics).join(", ")}.`,
      );
    }
    const [before] = await call.tx
      .select({ result: evaluations.result })
      .from(evaluations)
      .where(and(eq(evaluations.runId, id), eq(evaluations.reference, board.reference.hash)));
    await call.tx
      .insert(evaluations)
      .values({ runId: id, reference: reference.hash, done: true, result })
      .onConflictDoUpdate({ target: [evaluations.runId, evaluations.reference], set: { done: true, result } });
    await reviseBoards(call, [board.id]);
    const replaced = reference === board.reference && before?.result;
    if (replaced && !isDeepStrictEqual(replaced, result)) await noteCorrection(call, grant);
    return awaitVerdict(call, id);
  },
});

/** A published leaderboard may have been cited, so it says when a score changed: once a minute, as a script goes by. */
async function noteCorrection({ tx }: Work, { task, board, now }: access.OnRun): Promise<void> {
  const isNoted = board.corrections.some((time) => now - Date.parse(time) < 60_000);
  if (isNoted || !phaseState(task.schedule, board.phase, now).published) return;
  const corrections = [...board.corrections, new Date(now).toISOString()];
  await tx.update(boards).set({ corrections }).where(eq(boards.id, board.id));
  await tx.update(tasks).set({ revision: sql`gen_random_uuid()` }).where(eq(tasks.id, task.id));
}
