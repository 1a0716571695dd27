import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Board } from "../tasks/task.ts";
import { evaluations, runs } from "./tables.ts";

export function isOnBoards(of: Board[]): SQL {
  return inArray(
    runs.boardId,
    of.map((board) => board.id),
  );
}

/** The runs whose evaluation is the one against their board's current reference. */
export function isCurrentEvaluation(of: Board[]): SQL | undefined {
  const pairs = of.map((board) => `${board.id} ${board.reference.hash}`);
  return and(
    eq(evaluations.runId, runs.id),
    inArray(sql`${runs.boardId}::text || ' ' || ${evaluations.reference}`, pairs),
  );
}

/** Accepted, yet on no leaderboard: they wait for the organizers' script, or for a new scorer version to be applied. */
export function lacksScore(of: Board[]): SQL {
  const isScored = sql`exists (select from ${evaluations} where ${isCurrentEvaluation(of)} and ${evaluations.done})`;
  return sql`(${isOnBoards(of)} and ${eq(runs.status, "accepted")} and not ${isScored})`;
}
