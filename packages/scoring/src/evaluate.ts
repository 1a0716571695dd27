import { readAndCheck } from "./checks/check.ts";
import { judge } from "./matching/judge.ts";
import { measure, primaryTally, resultOf } from "./metrics/result.ts";
import type { Tally } from "./metrics/tally.ts";
import { isError } from "./problems.ts";
import type { Reference } from "./reference.ts";
import type { Problem, Result, Source } from "./values.ts";

/** Raised whenever the same files could get another score. */
export const SCORER_VERSION = "1";

export interface Evaluation {
  /** Just what `check` gives, so nothing here depends on the gold, given mentions aside. */
  problems: Problem[];
  rejected: boolean;
  /** There whenever the file could be read, even if it is rejected. */
  result: Result | null;
  tally: Tally | null;
}

export function evaluate(reference: Reference, run: Source): Evaluation {
  const { rows, problems } = readAndCheck(reference.released, run);
  const measured = rows && measure(reference, judge(reference, rows));
  return {
    problems,
    rejected: problems.some(isError),
    result: measured ? resultOf(reference, measured) : null,
    tally: measured ? primaryTally(reference, measured) : null,
  };
}
