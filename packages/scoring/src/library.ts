// What `import … from "goldrun/scoring"` gives. It is a public interface: add to it, and take nothing away.
export { check } from "./checks/check.ts";
export { type Evaluation, evaluate, SCORER_VERSION } from "./evaluate.ts";
export { defaultLimits, type Limits } from "./limits.ts";
export { lowerIsBetter, metricOf } from "./options/metric-names.ts";
export type { Kind, ScoreSpec, ScoringOptions, SpelledOptions } from "./options/options.ts";
export { presets } from "./options/presets.ts";
export { InvalidOptions, resolveOptions } from "./options/resolve.ts";
export { type Outcome, outcomes } from "./outcomes.ts";
export { type InputName, isError, problemLine, UnusableInput } from "./problems.ts";
export { type Annotations, readAnnotations } from "./reading/annotations.ts";
export { readTexts } from "./reading/texts.ts";
export { prepareReference, type Reference, type ReferenceSources } from "./reference.ts";
export { type Released, type ReleasedSources, readReleased } from "./released.ts";
export { type ScoreInputs, score, type ValidateInputs, validate } from "./score.ts";
export type * from "./values.ts";
export { writeTable } from "./writing/table.ts";
