import * as analysis from "@goldrun/analysis";
import type { Evaluation, Tally } from "@goldrun/scoring";
import type { Derivation } from "../derivations/derivation.ts";

export interface Contest {
  /** The runs' evaluations, in the order of `runs`. */
  uses: string[];
  runs: { name: string; ranked: boolean }[];
}

export const compareRuns: Derivation<Contest, analysis.Comparison> = {
  name: "compare-runs",
  version: "2",
  lane: "slow",
  compute: async ({ uses, runs }, { outputOf }) =>
    analysis.compareRuns(
      runs.map((run, index) => ({ ...run, tally: outputOf<Evaluation>(uses[index] as string).tally as Tally })),
    ),
};
