export { type Baseline, type BaselineName, baselineNames, baselines } from "./baselines.ts";
export { buildBaseline } from "./build-baseline.ts";
export { CannotBuild } from "./cannot-build.ts";
export type { CandidateGenerator } from "./linking/candidates.ts";
export type { Inputs } from "./needs.ts";
export type { Progress } from "./progress.ts";
