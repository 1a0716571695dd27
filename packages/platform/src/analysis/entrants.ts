import type { CampaignRun } from "@goldrun/analysis";
import { and, asc, eq } from "drizzle-orm";
import { type RankedRun, rankBoard } from "../boards/rank-board.ts";
import type { Work } from "../calls/work.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { evaluations, runs } from "../runs/tables.ts";
import type { Board } from "../tasks/task.ts";

/** A row of a leaderboard, with all that an analysis may want of it. */
export interface Entrant extends RankedRun, Pick<CampaignRun, "answers"> {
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
  return ranking.runs.flatMap((run) => {
    const found = more.get(run.id);
    return found ? { ...run, ...found, file: { name: run.fileName, sha256: run.sha256 } } : [];
  });
}

export const inOrderReceived = (entrants: Entrant[]): Entrant[] => entrants.toSorted((a, b) => a.position - b.position);
