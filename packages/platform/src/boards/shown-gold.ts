import { phaseState } from "../schedule/state.ts";
import type { Board, Task } from "../tasks/task.ts";
import type { ShownGold } from "./reference.ts";

/** All that a board has shown of any gold, for the reference that takes the place of its current one. */
export function shownSoFar({ schedule }: Task, board: Board, now: number, teamsHaveMentions: boolean): ShownGold[] {
  const { files, mentions, shownBefore = [] } = board.reference;
  const shown = { gold: files.gold, mentions: teamsHaveMentions && mentions !== undefined };
  const isKnown = shownBefore.some(
    (known) => known.gold.sha256 === shown.gold.sha256 && known.mentions === shown.mentions,
  );
  const isShown = shown.mentions || phaseState(schedule, board.phase, now).goldReleased;
  return isShown && !isKnown ? [...shownBefore, shown] : shownBefore;
}
