import { sharedErrorTables } from "@goldrun/analysis";
import { toCsv } from "@goldrun/analysis/tables";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { onBoard } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { outputInTurn, peekInTurn } from "../derivations/turns.ts";
import { entrantsOf } from "./entrants.ts";
import { annotationView, findingView } from "./finding-view.ts";
import { readiness, readinessOf, waitForAnalysis } from "./readiness.ts";
import { poolingJob } from "./voters.ts";

const shared = z.object({
  teams: z.number(),
  missedByAll: z.array(annotationView).describe("Gold that no team got right."),
  foundByMost: z.array(findingView.extend({ teams: z.number() })).describe("False positives of over half the teams."),
});

export const getSharedErrors = useCase({
  name: "getSharedErrors",
  summary: "See what the teams agree on against the gold, where the gold may be at fault",
  route: "GET /tasks/:task/subtasks/:subtask/shared-errors",
  input: onBoard.extend({ wait: waitForAnalysis }),
  output: readiness.extend({ errors: shared.nullable() }),
  access: access.boardOrganizer,
  async run(call, { wait }, grant) {
    const pooling = poolingJob(call.context, grant, await entrantsOf(call, grant.board));
    const state = await peekInTurn(call.context, pooling, wait);
    return { ...readinessOf(state, grant), errors: state.output?.sharedErrors ?? null };
  },
});

export const downloadSharedErrors = useCase({
  name: "downloadSharedErrors",
  summary: "Download one list of the errors that teams share, as CSV",
  route: "GET /tasks/:task/subtasks/:subtask/shared-errors.csv",
  input: onBoard.extend({ list: z.enum(["missed-by-all", "found-by-most"]).default("missed-by-all") }),
  output: download,
  access: access.boardOrganizer,
  async run(call, { list }, grant) {
    const { task, board } = grant;
    const { sharedErrors } = await outputInTurn(
      call.context,
      poolingJob(call.context, grant, await entrantsOf(call, board)),
    );
    const [missed, found] = sharedErrorTables(sharedErrors);
    return Download.ofCsv(
      `${task.slug}-${board.subtask}-${list}.csv`,
      toCsv(list === "missed-by-all" ? missed : found),
    );
  },
});
