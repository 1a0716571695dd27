import { and, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { reviseBoards } from "../boards/revise.ts";
import { ofRun } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { answersAreShown, phaseState } from "../schedule/state.ts";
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
  async run(call, _input, { task, board, run, now }) {
    const refuse = (reason: string): Refusal => new Refusal(409, "not-choosable", reason);
    if (board.rules.counts !== "chosen") throw refuse(`Here a team is ranked by its ${board.rules.counts} run.`);
    if (phaseState(task.schedule, board.phase, now).published)
      throw refuse("The results are published, so the choice stands.");
    if (board.rules.official && answersAreShown(task.schedule, task.boards, board, now))
      throw refuse("Another phase has shown this board's answers, so the choice stands.");
    if (!run.teamId || run.status !== "accepted" || (board.rules.official && run.timing !== "on-time")) {
      throw refuse("Only a team's accepted, on-time run can be chosen.");
    }
    await lockSlots(call, run.teamId);
    const before = and(eq(runs.boardId, board.id), eq(runs.teamId, run.teamId), eq(runs.chosen, true));
    await call.tx.update(runs).set({ chosen: false }).where(before);
    await call.tx.update(runs).set({ chosen: true }).where(eq(runs.id, run.id));
    await reviseBoards(call, [board.id]);
    return awaitVerdict(call, run.id);
  },
});
