import type { CampaignRun } from "@goldrun/analysis";
import { and, asc, eq } from "drizzle-orm";
import { type RankedRun, rankBoard } from "../boards/rank-board.ts";
import type { Work } from "../calls/work.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { evaluations, runs } from "../runs/tables.ts";
import type { Board } from "../tasks/task.ts";

/** A row of a leaderboard, with all that an analysis may want of it. */
export interface Entrant extends CampaignRun, Pick<RankedRun, "score" | "rank" | "teamRank"> {
  result: RankedRun["result"];
  file: NamedBlob;
  /** The derivation that scored it. Null where the organizer did. */
  evaluation: string | null;
  /** The order received. */
  position: number;
}

/** Best first. */
export async function entrantsOf(work: Work, board: Board): Promise<Entrant[]> {
  const ranking = await rankBoard(work, board, board.reference);
  const rows = await work.tx
    .select({ id: runs.id, position: runs.position, answers: runs.answers, evaluation: evaluations.derivation })
    .from(runs)
    .innerJoin(evaluations, eq(evaluations.runId, runs.id))
    .where(and(eq(runs.boardId, board.id), eq(evaluations.reference, board.reference.hash)))
    .orderBy(asc(runs.position));
  const more = new Map(rows.map((row, position) => [row.id, { ...row, position }]));
  return ranking.runs.flatMap(({ id, name, team, timing, leftOut, score, rank, teamRank, result, ...run }) => {
    const found = more.get(id);
    if (!found) return [];
    // An unofficial board ranks every run, and a report calls official whatever is ranked.
    const official = team !== null && (run.official || !board.rules.official);
    return {
      ...found,
      name,
      team: team ?? undefined,
      baseline: team === null,
      timing,
      official,
      counts: official && teamRank !== null,
      leftOut,
      score,
      rank,
      teamRank,
      result,
      file: { name: run.fileName, sha256: run.sha256 },
    };
  });
}

export const inOrderReceived = (entrants: Entrant[]): Entrant[] => entrants.toSorted((a, b) => a.position - b.position);
