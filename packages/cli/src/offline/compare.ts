import { compareRuns, comparisonTables, leadOf } from "@goldrun/analysis";
import { evaluate, type Tally } from "@goldrun/scoring";
import { loadOptions } from "../score-spec.ts";
import { show } from "../show.ts";
import { WrongCall } from "../wrong-call.ts";
import { acceptedRun, loadReference, namedPaths, type ReferenceFlags } from "./analysis-inputs.ts";

/** Trials grow with the pairs, so twice as many runs would take a quarter of an hour. */
const MOST_RUNS = 300;

export async function runCompare(
  paths: string[],
  flags: ReferenceFlags & { as: string; json?: boolean },
): Promise<void> {
  if (paths.length > MOST_RUNS) {
    throw new WrongCall(
      `Every pair of ${paths.length} runs is too many to test: the limit is ${MOST_RUNS} runs. Give fewer, or use \`goldrun report\`, which gives every run its interval and tests the leading ones.`,
    );
  }
  const reference = loadReference(await loadOptions(flags.as), flags);
  const comparison = compareRuns(
    namedPaths(paths).map(({ name, path }) => ({
      name,
      tally: evaluate(reference, acceptedRun(reference, path)).tally as Tally,
    })),
  );
  show(flags, comparison, [...comparisonTables(comparison), ...[leadOf(comparison) ?? []].flat()]);
}
