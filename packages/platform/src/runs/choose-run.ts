import { and, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { reviseBoards } from "../boards/revise.ts";
import { ofRun } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { whyNotChoose } from "./choice.ts";
import { awaitVerdict } from "./get-run.ts";
import { runView } from "./run-view.ts";
import { lockSlots } from "./slots.ts";
import { runs } from "./tables.ts";

export const chooseRun = useCase({
  name: "chooseRun",
  summary: "Pick the run that gives your team its rank, where the phase has `counts: chosen`",
  route: "POST /runs/:id/choose",
  input: ofRun,
  output: runView,
  access: access.runOwner,
  async run(call, _input, grant) {
    const { board, run } = grant;
    const reason = whyNotChoose(grant, run);
    if (reason) throw new Refusal(409, "not-choosable", reason);
    const teamId = run.teamId as string;
    await lockSlots(call, teamId);
    const before = and(eq(runs.boardId, board.id), eq(runs.teamId, teamId), eq(runs.chosen, true));
    await call.tx.update(runs).set({ chosen: false }).where(before);
    await call.tx.update(runs).set({ chosen: true }).where(eq(runs.id, run.id));
    await reviseBoards(call, [board.id]);
    return awaitVerdict(call, run.id);
  },
});
