import { type Entry, isSampled } from "../leaderboard/entry.ts";
import type { Placing } from "../leaderboard/ranking.ts";

/** The work of testing every pair grows with up to the fourth power of this. */
const mostTested = 150;

/** Which of a board's runs, best first, are tested against each other. Of too many, one for each leading team. */
export function testedAmong<Run extends Entry & Pick<Placing, "teamRank">>(runs: Run[]): Set<Run> {
  const sampled = runs.filter(isSampled);
  if (sampled.length <= mostTested) return new Set(sampled);
  return new Set(sampled.filter((run) => run.teamRank !== null).slice(0, mostTested));
}
