import {
  evaluate,
  givesMentions,
  lowerIsBetter,
  outcomes,
  type Reference,
  type Source,
  type Tally,
  UnusableInput,
} from "@goldrun/scoring";
import { range } from "d3-array";
import type { SharedErrors } from "../errors/across-teams.ts";
import { headlineMetrics } from "../metric-columns.ts";
import { type Comparison, compareRuns } from "../significance/compare.ts";
import type { VoteScore } from "../voting/ballot.ts";
import { Pool } from "../voting/pool.ts";
import type { CampaignBoard, CampaignRun } from "./campaign.ts";
import { isSampled, rankRuns, type ScoredRun, type Standings, teamOf, testedAmong } from "./standings.ts";

export interface BoardAnalysis {
  standings: Standings;
  /** Its runs are named by their ids. */
  comparison?: Comparison;
  votes: VoteScore[];
  sharedErrors?: SharedErrors;
  /** By run id: the accuracy when the first 1, 2, … candidates count. */
  candidates: Map<string, number[]>;
}

const mostCandidates = 20;

function accuracyByCandidates(reference: Reference, run: Source): number[] {
  const ranks = outcomes(reference, run).map(({ rank = Infinity }) => rank);
  return range(1, mostCandidates + 1).map((most) => ranks.filter((rank) => rank <= most).length / ranks.length);
}

export function analyseExternalBoard({ title, runs, external }: CampaignBoard): BoardAnalysis {
  const scored = runs.filter((run): run is ScoredRun => run.result !== undefined);
  const primary = external?.primary ?? "";
  const others = [...new Set(scored.flatMap((run) => Object.keys(run.result.metrics)))].filter(
    (name) => name !== primary,
  );
  const isLowerBetter = (metric: string): boolean =>
    metric === primary ? (external?.lowerIsBetter ?? false) : lowerIsBetter(metric);
  const metrics = [...others.slice(0, 6), primary];
  const standings = { title, primary, metrics, isLowerBetter, runs: rankRuns(scored, primary, isLowerBetter(primary)) };
  return { standings, votes: [], candidates: new Map() };
}

/** Opens each run once, and lets it go before the next. */
export async function analyseBoard(
  board: CampaignBoard,
  reference: Reference,
  open: (run: CampaignRun) => Source | Promise<Source>,
): Promise<BoardAnalysis> {
  const { options } = reference.released;
  const pool = new Pool(reference);
  const candidates = new Map<string, number[]>();
  const scored: ScoredRun[] = [];
  const tallies = new Map<string, Tally>();
  for (const run of board.runs) {
    const source = await open(run);
    const { result, tally, problems } = evaluate(reference, source);
    if (!result || !tally) throw new UnusableInput("run", problems);
    scored.push({ ...run, result });
    tallies.set(run.id, tally);
    const hasCandidates =
      givesMentions(options) && (result.metrics.accuracy_at_10 ?? 0) > (result.metrics.accuracy ?? 0);
    if (hasCandidates) candidates.set(run.id, accuracyByCandidates(reference, source));
    if (isSampled(run)) pool.add(teamOf(run), source);
  }
  const { primary } = options;
  const runs = rankRuns(scored, primary, lowerIsBetter(primary));
  const tested = testedAmong(runs);
  const contenders = runs.map((run) => ({
    name: run.id,
    tally: tallies.get(run.id) as Tally,
    ranked: tested.has(run),
  }));
  return {
    standings: { title: board.title, primary, metrics: headlineMetrics(options), isLowerBetter: lowerIsBetter, runs },
    comparison: compareRuns(contenders),
    ...pool.result(),
    candidates,
  };
}
