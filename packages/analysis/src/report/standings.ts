import { metricOf, type Result } from "@goldrun/scoring";
import { type Placing, rankEntries } from "../leaderboard/ranking.ts";
import type { CampaignBoard, CampaignRun } from "./campaign.ts";

export interface ScoredRun extends CampaignRun {
  result: Result;
}

export interface Standing extends ScoredRun, Placing {
  score: number;
}

/** A board's runs, best first, and how to read their metrics. */
export interface Standings {
  title: string;
  primary: string;
  lowerIsBetter: boolean;
  metrics: string[];
  runs: Standing[];
}

export function standingsOf(
  { title, counts }: CampaignBoard,
  runs: ScoredRun[],
  reading: Pick<Standings, "primary" | "lowerIsBetter" | "metrics">,
): Standings {
  const scored = runs.map((run) => ({ ...run, score: metricOf(run.result, reading.primary) }));
  return { title, ...reading, runs: rankEntries(scored, counts, reading.lowerIsBetter) };
}
