import { isDeepStrictEqual } from "node:util";
import { phaseState } from "../schedule/state.ts";
import type { Board, Task } from "../tasks/task.ts";
import type { ShownGold } from "./reference.ts";

/** All that a board has shown of any gold, for the reference that takes the place of its current one. */
export function shownSoFar(
  { schedule }: Task,
  { phase, rules, reference }: Board,
  now: number,
  teamsHave: { mentions: boolean; runs: boolean },
): ShownGold[] {
  const { files, mentions, shownBefore = [] } = reference;
  const { published, goldReleased } = phaseState(schedule, phase, now);
  const shown = { gold: files.gold, mentions: teamsHave.mentions && mentions !== undefined, released: goldReleased };
  const wasProbed = teamsHave.runs && (rules.scores !== "blind" || (published && rules.lateRuns > 0));
  const isNew = !shownBefore.some((known) => isDeepStrictEqual(known, shown));
  return isNew && (shown.mentions || shown.released || wasProbed) ? [...shownBefore, shown] : shownBefore;
}
