import { isSampled } from "@goldrun/analysis";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { onBoard } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { peekInTurn } from "../derivations/turns.ts";
import { metricsView } from "../runs/run-view.ts";
import { entrantsOf } from "./entrants.ts";
import { readiness, readinessOf, waitForAnalysis } from "./readiness.ts";
import { silverFormatsOf } from "./silver-corpus.ts";
import { poolingJob } from "./voters.ts";

export const getVoting = useCase({
  name: "getVoting",
  summary: "See what a board's runs score together, for each number of votes",
  route: "GET /tasks/:task/subtasks/:subtask/voting",
  input: onBoard.extend({ wait: waitForAnalysis }),
  output: readiness.extend({
    voters: z.array(z.string()).describe("The ids of the official runs that are not left out."),
    scores: z.array(z.object({ votes: z.number(), metrics: metricsView })).describe("None for a single voter."),
    formats: z.array(z.string()).describe("In which its silver corpus can be had."),
  }),
  access: access.boardOrganizer,
  async run(call, { wait }, grant) {
    const entrants = await entrantsOf(call, grant.board);
    const state = await peekInTurn(call.context, poolingJob(call.context, grant, entrants), wait);
    return {
      ...readinessOf(state, grant),
      voters: entrants.filter(isSampled).map(({ id }) => id),
      scores: state.output?.votes ?? [],
      formats: silverFormatsOf(grant.board),
    };
  },
});
