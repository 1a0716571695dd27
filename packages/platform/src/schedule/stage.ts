import type { Task } from "../tasks/task.ts";
import { awaitsRelease } from "./leaks.ts";
import { phaseState } from "./state.ts";

/** `held`: it has opened, but takes no run until an earlier phase has released its gold. */
export const stages = ["upcoming", "held", "open", "closed", "published", "gold-released"] as const;
export type Stage = (typeof stages)[number];

export function stageOf({ schedule, boards }: Task, phase: string, now: number, teamId?: string): Stage {
  const { opened, open, published, goldReleased } = phaseState(schedule, phase, now, teamId);
  if (!opened) return "upcoming";
  if (published) return goldReleased ? "gold-released" : "published";
  if (!open) return "closed";
  const own = boards.filter((board) => board.phase === phase);
  return own.length > 0 && own.every((board) => awaitsRelease(board, schedule, boards, now)) ? "held" : "open";
}
