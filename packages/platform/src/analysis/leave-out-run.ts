import { eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { reviseBoards } from "../boards/revise.ts";
import { flag, ofRun } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { awaitVerdict } from "../runs/get-run.ts";
import { runView } from "../runs/run-view.ts";
import { runs } from "../runs/tables.ts";

export const leaveOutRun = useCase({
  name: "leaveOutRun",
  summary: "Leave a run out of statistics, tests and voting, or put it back. It keeps its score and its rank",
  route: "PUT /runs/:id/left-out",
  input: ofRun.extend({ leftOut: flag }),
  output: runView,
  access: access.runOrganizer,
  async run(call, { leftOut }, { board, run }) {
    if (!run.teamId) throw new Refusal(409, "baseline", "A baseline is never in statistics or voting.");
    await call.tx.update(runs).set({ leftOut }).where(eq(runs.id, run.id));
    await reviseBoards(call, [board.id]);
    return awaitVerdict(call, run.id);
  },
});
