import { check, readAndCheck } from "./checks/check.ts";
import { namesAny, unknownDocuments } from "./checks/documents.ts";
import { SCORER_VERSION } from "./evaluate.ts";
import { defaultLimits, type Limits } from "./limits.ts";
import { judge } from "./matching/judge.ts";
import { measure, resultOf } from "./metrics/result.ts";
import type { ScoreSpec } from "./options/options.ts";
import { resolveOptions } from "./options/resolve.ts";
import { isError } from "./problems.ts";
import { prepareReference, type Reference } from "./reference.ts";
import { type Released, readReleased } from "./released.ts";
import type { Problem, Report, Source } from "./values.ts";

export interface ValidateInputs {
  /** A preset's name, or options spelled out. */
  as: ScoreSpec;
  run: Source;
  texts?: Source | undefined;
  /** A gazetteer. */
  codes?: Source | undefined;
  geonames?: Source | undefined;
  /** The given mentions. */
  mentions?: Source | undefined;
  limits?: Partial<Limits> | undefined;
}

export interface ScoreInputs extends Omit<ValidateInputs, "mentions"> {
  gold: Source;
  /** The scored documents, one name a line. By default they are those that the gold names. */
  documents?: "gold" | "all" | Source | undefined;
  /** Training data, for slices. */
  train?: readonly Source[] | undefined;
}

function releasedOf({ as, limits, ...sources }: ValidateInputs): Released {
  return readReleased({ ...sources, options: resolveOptions(as), limits: { ...defaultLimits, ...limits } });
}

/** The checks, for someone who holds the gold. */
export function checkOffline(reference: Reference, run: Source): ReturnType<typeof readAndCheck> {
  const { released, goldDocuments } = reference;
  const { rows, problems } = readAndCheck(released, run);
  // The site could not say this: it would tell a team which documents the gold has.
  if (rows && !released.texts && !released.mentions) {
    const known = [new Set([...goldDocuments, ...reference.scoredDocuments])];
    if (!namesAny(rows, known)) problems.unshift(...unknownDocuments(rows, known, "those of the gold"));
  }
  return { rows, problems };
}

/** Scores a run. A rejected run has `problems` and no `metrics`. Throws `InvalidOptions` and `UnusableInput`. */
export function score(inputs: ScoreInputs): Report {
  const reference = prepareReference({ ...inputs, released: releasedOf(inputs) });
  const { gold } = reference;
  const { rows, problems } = checkOffline(reference, inputs.run);
  if (!rows || problems.some(isError)) return { problems, scorerVersion: SCORER_VERSION };

  const goldProblems = [...gold.reading.problems, ...gold.unknownLabels];
  return {
    ...resultOf(reference, measure(reference, judge(reference, rows))),
    problems,
    ...(goldProblems.length > 0 && { goldProblems }),
    scorerVersion: SCORER_VERSION,
  };
}

/** The checks of `score`, with no gold. An error among the problems would reject the run. */
export function validate(inputs: ValidateInputs): { problems: Problem[] } {
  return { problems: check(releasedOf(inputs), inputs.run) };
}
