import {
  evaluate,
  givesMentions,
  lowerIsBetter,
  outcomes,
  type Reference,
  type ScoringOptions,
  type Source,
  type Tally,
  UnusableInput,
} from "@goldrun/scoring";
import { range } from "d3-array";
import type { SharedErrors } from "../errors/across-teams.ts";
import { isSampled, teamOf } from "../leaderboard/entry.ts";
import { headlineMetrics, metricsIn } from "../metric-columns.ts";
import { type Comparison, compareRuns } from "../significance/compare.ts";
import { testedAmong } from "../significance/tested.ts";
import type { VoteScore } from "../voting/ballot.ts";
import { Pool } from "../voting/pool.ts";
import type { CampaignBoard, CampaignRun } from "./campaign.ts";
import { type ScoredRun, type Standings, standingsOf } from "./standings.ts";

export interface BoardAnalysis {
  standings: Standings;
  /** None where it is scored externally. */
  options?: ScoringOptions;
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

export function analyseExternalBoard(
  board: CampaignBoard,
  external: Required<CampaignBoard>["external"],
): BoardAnalysis {
  const scored = board.runs.filter((run): run is ScoredRun => run.result !== undefined);
  const others = metricsIn(scored.map((run) => run.result.metrics)).filter((name) => name !== external.primary);
  const standings = standingsOf(board, scored, { ...external, metrics: [...others.slice(0, 6), external.primary] });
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
  const metrics = headlineMetrics(options);
  const standings = standingsOf(board, scored, { primary, lowerIsBetter: lowerIsBetter(primary), metrics });
  const tested = testedAmong(standings.runs);
  const contenders = standings.runs.map((run) => ({
    name: run.id,
    tally: tallies.get(run.id) as Tally,
    ranked: tested.has(run),
  }));
  return { standings, options, comparison: compareRuns(contenders), ...pool.result(), candidates };
}
