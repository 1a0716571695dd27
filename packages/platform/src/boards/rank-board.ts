import { type Entry, entriesOn, isRanked, type Placing, rankEntries } from "@goldrun/analysis";
import { lowerIsBetter, metricOf } from "@goldrun/scoring";
import { and, asc, eq, isNull, or } from "drizzle-orm";
import type { Work } from "../calls/work.ts";
import { evaluations, type RankedResult, type Run, runs } from "../runs/tables.ts";
import type { Board } from "../tasks/task.ts";
import { teams } from "../teams/tables.ts";
import { type BoardReference, optionsOf } from "./reference.ts";

export interface RankedRun
  extends Placing,
    Pick<Entry, "team" | "starred">,
    Pick<Run, "id" | "name" | "teamId" | "timing" | "receivedAt" | "fileName" | "sha256" | "leftOut" | "chosen"> {
  official: boolean;
  score: number;
  result: RankedResult;
}

export interface Ranking {
  /** Null on a board that its organizer has yet to score. */
  primary: string | null;
  lowerIsBetter: boolean;
  /** Best first. */
  runs: RankedRun[];
  /** Teams' accepted runs that have no score against this reference. */
  unscored: number;
}

/** The board's accepted runs and baselines against one reference. Removed and disqualified teams are left out. */
export async function rankBoard({ tx }: Work, board: Board, reference: BoardReference): Promise<Ranking> {
  const { id, name, teamId, timing, chosen, receivedAt, fileName, sha256, leftOut } = runs;
  const accepted = await tx
    .select({
      id,
      name,
      teamId,
      timing,
      chosen,
      receivedAt,
      fileName,
      sha256,
      leftOut,
      team: teams.name,
      result: evaluations.result,
    })
    .from(runs)
    .leftJoin(teams, eq(teams.id, runs.teamId))
    .leftJoin(evaluations, and(eq(evaluations.runId, runs.id), eq(evaluations.reference, reference.hash)))
    .where(
      and(
        eq(runs.boardId, board.id),
        eq(runs.status, "accepted"),
        or(isNull(runs.teamId), eq(teams.status, "admitted")),
      ),
    )
    .orderBy(asc(runs.position));

  const options = optionsOf(reference);
  const recorded = accepted.findLast((run) => run.result)?.result;
  const primary = options?.primary ?? recorded?.primary ?? null;
  const lower = options ? lowerIsBetter(options.primary) : (recorded?.lowerIsBetter ?? false);
  const scored = accepted.flatMap(({ result, ...run }) => {
    const score = result && primary ? metricOf(result, primary) : Number.NaN;
    return result && !Number.isNaN(score) ? { ...run, result, score } : [];
  });
  const { official, counts } = board.rules;
  const entries = entriesOn(board.rules, scored).map((run) => ({
    ...run,
    official: official && isRanked(run),
    chosen: counts === "chosen" && run.chosen,
  }));
  const ofTeams = (some: { teamId: string | null }[]): number => some.filter((run) => run.teamId).length;
  return {
    primary,
    lowerIsBetter: lower,
    runs: rankEntries(entries, counts, lower),
    unscored: ofTeams(accepted) - ofTeams(scored),
  };
}
