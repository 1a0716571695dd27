import { compareRuns, comparisonTables, leadOf } from "@goldrun/analysis";
import { evaluate, type Tally } from "@goldrun/scoring";
import { loadOptions } from "../score-spec.ts";
import { show } from "../show.ts";
import { acceptedRun, loadReference, namedPaths, type ReferenceFlags } from "./analysis-inputs.ts";

export async function runCompare(
  paths: string[],
  flags: ReferenceFlags & { as: string; json?: boolean },
): Promise<void> {
  const reference = loadReference(await loadOptions(flags.as), flags);
  const comparison = compareRuns(
    namedPaths(paths).map(({ name, path }) => ({
      name,
      tally: evaluate(reference, acceptedRun(reference, path)).tally as Tally,
    })),
  );
  show(flags, comparison, [...comparisonTables(comparison), ...[leadOf(comparison) ?? []].flat()]);
}
