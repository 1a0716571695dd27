import { fullName, intervalsNote, pairOf, significanceLevel, testsNote, verdictOf } from "@goldrun/analysis";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { onBoard, segment } from "../calls/fields.ts";
import { countTry, networkOf } from "../calls/rate-limit.ts";
import { invalid, notFound } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { job } from "../derivations/derivation.ts";
import { peekInTurn } from "../derivations/turns.ts";
import { scoredExternally } from "./analysed-files.ts";
import { boardComparison, contestOf } from "./board-comparison.ts";
import { compareRuns } from "./compare-runs.ts";
import { type Entrant, inOrderReceived } from "./entrants.ts";
import { numberPair } from "./get-intervals.ts";
import { readiness, readinessOf, waitForAnalysis } from "./readiness.ts";

const NEW_PAIRS = { most: 60, seconds: 600, name: "60 new comparisons in 10 minutes" };

const side = z.object({ runId: z.string(), name: z.string(), score: z.number(), interval: numberPair });

const comparison = z.object({
  metric: z.string(),
  a: side,
  b: side,
  difference: z.number().describe("a − b"),
  p: z.number(),
  pHolm: z
    .number()
    .nullable()
    .describe("Corrected over all the board's pairs. Null unless both runs have a range of ranks."),
  significant: z.boolean(),
  verdict: z.string().describe("The same in words."),
  notes: z.array(z.string()),
});

export const getComparison = useCase({
  name: "getComparison",
  summary: "Test whether two runs of a leaderboard differ by more than chance",
  route: "GET /tasks/:task/subtasks/:subtask/comparison",
  input: onBoard.extend({
    a: segment.describe("A row's `runId`."),
    b: segment.describe("Another's."),
    wait: waitForAnalysis,
  }),
  output: readiness.extend({ comparison: comparison.nullable() }),
  access: access.scores,
  async run(call, { a, b, wait }, grant) {
    const { task, board, boardRevisions } = grant;
    if (board.reference.scorer === "external") throw scoredExternally();
    if (a === b) throw invalid("b", "Choose two different runs.");
    const planned = await boardComparison(call, task, board, boardRevisions[board.id]);
    const [first, second] = [a, b].map((id) => planned.entrants.find((entrant) => entrant.id === id));
    if (!first || !second || !planned.job) throw notFound("such run on this leaderboard");

    // The board's own job has tested most pairs. Any other is a small job of its own.
    const isOfBoard = planned.tested.has(first) && planned.tested.has(second);
    const alone = job(
      task.id,
      compareRuns,
      contestOf(inOrderReceived([first, second]), () => true),
    );
    const state = isOfBoard
      ? await peekInTurn(call.context, planned.job, wait)
      : await peekInTurn(call.context, { ...alone, topic: `pair ${board.id}` }, wait, () =>
          countTry(call.context, { ...NEW_PAIRS, key: `pairs ${networkOf(call.address)}` }),
        );
    const { output } = state;
    const pair = output && pairOf(output, a, b);
    if (!pair) return { ...readinessOf(state, grant), comparison: null };

    const sideOf = (entrant: Entrant): z.input<typeof side> => ({
      runId: entrant.id,
      name: fullName(entrant),
      score: entrant.score,
      interval: output.runs.find(({ name }) => name === entrant.id)?.interval as [number, number],
    });
    return {
      ...readinessOf(state, grant),
      comparison: {
        ...pair,
        metric: output.metric,
        a: sideOf(first),
        b: sideOf(second),
        pHolm: isOfBoard ? pair.pHolm : null,
        significant: pair.pHolm < significanceLevel,
        verdict: verdictOf({ ...pair, a: fullName(first), b: fullName(second) }, output.metric),
        notes: [testsNote(output), intervalsNote],
      },
    };
  },
});
