import { comparable, rank, rankAmong } from "@goldrun/analysis/tables";
import type { Run } from "../runs/tables.ts";
import type { PhaseRules } from "../tasks/task-file.ts";

export interface Entry extends Pick<Run, "teamId" | "timing" | "chosen"> {
  score: number;
}

export interface Placing {
  official: boolean;
  rank: number | null;
  teamRank: number | null;
}

/** `entries` are in the order received, and come back best first. */
export function rankEntries<Given extends Entry>(
  given: Given[],
  rules: Pick<PhaseRules, "official" | "counts">,
  lowerIsBetter: boolean,
): (Given & Placing)[] {
  const entries = given.map((entry, order) => ({
    entry,
    order,
    points: comparable(entry.score) * (lowerIsBetter ? -1 : 1),
  }));
  type Placed = (typeof entries)[number];
  const isRanked = ({ entry }: Placed): boolean =>
    entry.teamId !== null && (!rules.official || entry.timing === "on-time");
  // A team that has chosen nothing is ranked by its last run.
  const displaces = (next: Placed, held: Placed | undefined): boolean => {
    if (!held) return true;
    if (rules.counts === "best") return next.points > held.points;
    return rules.counts === "chosen" && (next.entry.chosen || held.entry.chosen)
      ? next.entry.chosen
      : next.order > held.order;
  };

  const ranked = entries.filter(isRanked);
  const picks = new Map<string | null, Placed>();
  for (const next of ranked) if (displaces(next, picks.get(next.entry.teamId))) picks.set(next.entry.teamId, next);
  const pointsOf = (some: Placed[]): number[] => some.map(({ points }) => points);
  const ranksOf = (some: Placed[]): Map<Placed, number | undefined> => {
    const places = rank(pointsOf(some));
    return new Map(some.map((placed, index) => [placed, places[index]]));
  };
  const [ranks, teamRanks] = [ranksOf(ranked), ranksOf([...picks.values()])];

  const place = (placed: Placed): Placing => {
    const { teamId } = placed.entry;
    if (teamId === null) return { official: false, rank: null, teamRank: null };
    if (isRanked(placed))
      return { official: rules.official, rank: ranks.get(placed) ?? null, teamRank: teamRanks.get(placed) ?? null };
    const rivals = [...picks.values()].filter((pick) => pick.entry.teamId !== teamId);
    return {
      official: false,
      rank: rankAmong(placed.points, pointsOf(ranked)),
      teamRank: displaces(placed, picks.get(teamId)) ? rankAmong(placed.points, pointsOf(rivals)) : null,
    };
  };
  return entries.toSorted((a, b) => b.points - a.points).map((placed) => ({ ...placed.entry, ...place(placed) }));
}
