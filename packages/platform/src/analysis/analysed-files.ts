import { type Limits, SCORER_VERSION } from "@goldrun/scoring";
import { type ReferenceFiles, scoredFiles } from "../boards/reference.ts";
import { Refusal } from "../calls/refusal.ts";
import type { Context } from "../context.ts";
import { readingLimits } from "../runs/reading-limits.ts";
import type { Board } from "../tasks/task.ts";

export interface AnalysedFiles {
  reference: ReferenceFiles;
  limits: Limits;
}

export const scoredExternally = (): Refusal =>
  new Refusal(
    409,
    "external",
    "The organizers score this board with their own script, so goldrun cannot analyse its runs.",
  );

/** What an analysis reads a board's runs against. It must be what their scores came from. */
export function analysedFiles(context: Context, board: Board): AnalysedFiles {
  const reference = scoredFiles(board.reference);
  if (!reference) throw scoredExternally();
  if (board.reference.scorer !== SCORER_VERSION) {
    const reason = `The scores of ${board.key} are from an earlier scorer, and an analysis might not agree with them.`;
    throw new Refusal(409, "correction-staged", `${reason} An organizer must apply the correction first.`);
  }
  return { reference, limits: readingLimits(context) };
}
