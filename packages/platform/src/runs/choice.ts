import type { OnBoard } from "../access/rules.ts";
import { answersAreShown, phaseState } from "../schedule/state.ts";
import type { Run } from "./tables.ts";

export function whyNotChoose(
  { task, board, now }: OnBoard,
  run: Pick<Run, "status" | "teamId" | "timing">,
): string | undefined {
  const { counts, official } = board.rules;
  if (counts !== "chosen") return `Here a team is ranked by its ${counts} run.`;
  if (phaseState(task.schedule, board.phase, now).published) return "The results are published, so the choice stands.";
  if (official && answersAreShown(task.schedule, task.boards, board, now))
    return "Another phase has shown this board's answers, so the choice stands.";
  const isRanked = run.teamId && run.status === "accepted" && (!official || run.timing === "on-time");
  return isRanked ? undefined : "Only a team's accepted, on-time run can be chosen.";
}
