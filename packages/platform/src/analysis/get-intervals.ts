import { type Comparison, intervalsNote, isRanked, rankRangeNote } from "@goldrun/analysis";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { onBoard } from "../calls/fields.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { statesOf } from "../derivations/request.ts";
import { peekInTurn } from "../derivations/turns.ts";
import { type BoardComparison, boardComparison } from "./board-comparison.ts";
import { READY, readiness, readinessOf, waitForAnalysis } from "./readiness.ts";

export const numberPair = z.tuple([z.number(), z.number()]);

const intervals = readiness.extend({
  runs: z
    .array(
      z.object({
        runId: z.string(),
        score: z.number(),
        interval: numberPair.describe("95% percentile bootstrap, over documents."),
        rankRange: numberPair.nullable().describe("Null for a baseline, and for a run that is unofficial or left out."),
      }),
    )
    .describe("Best first. Until it is `ready`: none, or intervals with no ranges. None with `score: external`."),
  notes: z.array(z.string()).describe("How to read them."),
});

const runsOf = (comparison?: Comparison): z.input<typeof intervals>["runs"] =>
  comparison?.runs.map(({ name, ...run }) => ({ runId: name, ...run })) ?? [];

async function earlyIntervals(call: Call, { job, quickJob }: BoardComparison): Promise<Comparison | undefined> {
  if (!job || !quickJob || (await statesOf(call, [job]))[0]?.status === "done") return undefined;
  return (await peekInTurn(call.context, quickJob)).output;
}

const finished = new WeakMap<BoardComparison, z.input<typeof intervals>>();

export const getIntervals = useCase({
  name: "getIntervals",
  summary: "Read each run's interval and range of ranks",
  route: "GET /tasks/:task/subtasks/:subtask/intervals",
  input: onBoard.extend({ wait: waitForAnalysis }),
  output: intervals,
  access: access.scores,
  async run(call, { wait }, grant) {
    const { task, board, boardRevisions } = grant;
    const planned = await boardComparison(call, task, board, boardRevisions[board.id]);
    const cached = finished.get(planned);
    if (cached) return cached;
    if (!planned.job) return { ...READY, runs: [], notes: [] };
    const early = await earlyIntervals(call, planned);
    const state = await peekInTurn(call.context, planned.job, wait);
    if (!state.output)
      return { ...readinessOf(state, grant), runs: runsOf(early), notes: early ? [intervalsNote] : [] };
    const view = Object.freeze({
      ...READY,
      runs: runsOf(state.output),
      notes: [intervalsNote, rankRangeNote(state.output, planned.entrants.filter(isRanked).length)],
    });
    finished.set(planned, view);
    return view;
  },
});
