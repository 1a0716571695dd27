import { bisectRight } from "d3-array";
import { comparable } from "../tables/emphasis.ts";
import { type Entry, isRanked } from "./entry.ts";

/** Which run gives a team its rank. A team that may choose, and has not, is ranked by its last. */
export type Counts = "best" | "last" | "chosen";

export interface Placing {
  /** Null for a baseline. A starred run has the ranks that it would have had. */
  rank: number | null;
  /** Only on a run that counts for its team, or would have. */
  teamRank: number | null;
}

/** `given` is in the order received, and comes back best first. Ties share a rank. A chosen run always counts. */
export function rankEntries<Given extends Entry & { score: number; chosen?: boolean }>(
  given: Given[],
  counts: Counts,
  lowerIsBetter: boolean,
): (Given & Placing)[] {
  const all = given.map((entry, order) => ({
    entry,
    order,
    points: comparable(entry.score) * (lowerIsBetter ? -1 : 1),
  }));
  type Placed = (typeof all)[number];
  const displaces = (next: Placed, held: Placed | undefined): boolean => {
    if (!held) return true;
    if (next.entry.chosen || held.entry.chosen) return Boolean(next.entry.chosen);
    return counts === "best" ? next.points > held.points : next.order > held.order;
  };
  const rankAmong = (rivals: Placed[]): ((placed: Placed) => number) => {
    const sorted = Float64Array.from(rivals, ({ points }) => points).sort();
    return ({ points }) => 1 + sorted.length - bisectRight(sorted, points);
  };

  const ranked = all.filter(({ entry }) => isRanked(entry));
  const picks = new Map<Entry["team"], Placed>();
  for (const next of ranked) if (displaces(next, picks.get(next.entry.team))) picks.set(next.entry.team, next);
  const [amongRuns, amongTeams] = [rankAmong(ranked), rankAmong([...picks.values()])];

  const place = (placed: Placed): Placing => {
    if (placed.entry.team === null) return { rank: null, teamRank: null };
    const pick = picks.get(placed.entry.team);
    const isCounted = placed.entry.starred ? displaces(placed, pick) : placed === pick;
    // A starred run would have taken the place of its team's own.
    const ownAhead = pick && pick.points > placed.points ? 1 : 0;
    return { rank: amongRuns(placed), teamRank: isCounted ? amongTeams(placed) - ownAhead : null };
  };
  return all.toSorted((a, b) => b.points - a.points).map((placed) => ({ ...placed.entry, ...place(placed) }));
}

/** Of runs that are best first: the baselines, each team's run that counts, and the best starred one that would have. */
export function countedEntries<Run extends Entry & Placing>(runs: Run[]): Run[] {
  const seen = new Set<string>();
  return runs.filter(({ team, starred, teamRank }) => {
    const key = `${starred} ${team}`;
    return team === null || (teamRank !== null && !seen.has(key) && seen.add(key));
  });
}

/** The same with one run for each team: a starred run stands in only for a team that has no other. */
export function oneForEachTeam<Run extends Entry & Placing>(runs: Run[]): Run[] {
  const rankedTeams = new Set(runs.filter(isRanked).map(({ team }) => team));
  return countedEntries(runs).filter(({ team, starred }) => !starred || !rankedTeams.has(team));
}
