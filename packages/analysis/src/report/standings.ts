import { metricOf, type Result } from "@goldrun/scoring";
import { group } from "d3-array";
import { comparable, rankAmong } from "../tables/rank.ts";
import type { Row } from "../tables/table.ts";
import type { CampaignRun } from "./campaign.ts";

export interface ScoredRun extends CampaignRun {
  result: Result;
}

export interface Standing extends ScoredRun {
  score: number;
  /** An unofficial run has the rank that it would have had. A baseline has none. */
  rank: number | null;
  /** Only on the one run that stands for its team. */
  teamRank: number | null;
}

/** A board's runs, best first, and how to read their metrics. */
export interface Standings {
  title: string;
  primary: string;
  metrics: string[];
  isLowerBetter: (metric: string) => boolean;
  runs: Standing[];
}

export const isRanked = (run: CampaignRun): boolean => run.official && !run.baseline;
export const isSampled = (run: CampaignRun): boolean => isRanked(run) && !run.leftOut;
export const isStarred = (run: CampaignRun): boolean => !run.official && !run.baseline;
export const teamOf = (run: CampaignRun): string => (run.baseline ? "Baseline" : (run.team ?? run.name));
export const markOf = (run: CampaignRun): Extract<Row["mark"], "baseline" | "unofficial"> | undefined =>
  run.baseline ? "baseline" : run.official ? undefined : "unofficial";

/** The work of testing every pair grows with the fourth power of this. */
const mostTested = 150;

/** Which of a board's runs, best first, are tested against each other. Of too many, one for each leading team. */
export function testedAmong<Run extends CampaignRun & Pick<Standing, "teamRank">>(runs: Run[]): Set<Run> {
  const sampled = runs.filter(isSampled);
  if (sampled.length <= mostTested) return new Set(sampled);
  return new Set(sampled.filter((run) => run.teamRank !== null).slice(0, mostTested));
}

/** A run's name where no column gives its team. */
export function fullName(run: CampaignRun): string {
  return run.name.startsWith(teamOf(run)) ? run.name : `${teamOf(run)}: ${run.name}`;
}

export function rankRuns(scored: ScoredRun[], primary: string, lowerIsBetter: boolean): Standing[] {
  const runs = scored
    .map((run) => ({ ...run, score: metricOf(run.result, primary) }))
    .sort((a, b) => (comparable(b.score) - comparable(a.score)) * (lowerIsBetter ? -1 : 1));
  // A team with no official run is shown by its best other one.
  const standIns = [
    ...group(
      runs.filter((run) => !run.baseline),
      teamOf,
    ).values(),
  ].flatMap(
    (own) => own.find((run) => run.official && run.counts) ?? own.find((run) => run.official) ?? own.slice(0, 1),
  );
  const place = (score: number, among: typeof runs): number =>
    rankAmong(
      comparable(score),
      among.filter(isRanked).map((run) => comparable(run.score)),
      lowerIsBetter,
    );
  return runs.map((run) => ({
    ...run,
    rank: run.baseline ? null : place(run.score, runs),
    teamRank: standIns.includes(run) ? place(run.score, standIns) : null,
  }));
}

/** Each team's one run, and the baselines. */
export const teamRuns = ({ runs }: Standings): Standing[] =>
  runs.filter((run) => run.baseline || run.teamRank !== null);
