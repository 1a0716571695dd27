import { check, type Evaluation, evaluate, type Limits, type Problem, SCORER_VERSION } from "@goldrun/scoring";
import { loadReference, loadReleased } from "../boards/load-reference.ts";
import type { ReferenceFiles, ReleasedFiles } from "../boards/reference.ts";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";

export const evaluateRun: Derivation<{ reference: ReferenceFiles; run: NamedBlob; limits: Limits }, Evaluation> = {
  name: "evaluate-run",
  version: SCORER_VERSION,
  lane: "fast",
  compute: async ({ reference, run, limits }, workbench) =>
    evaluate(await loadReference(reference, limits, workbench), await workbench.read(run)),
};

export const checkRun: Derivation<
  { released: ReleasedFiles & { mentions?: NamedBlob }; run: NamedBlob; limits: Limits },
  Problem[]
> = {
  name: "check-run",
  version: SCORER_VERSION,
  lane: "fast",
  compute: async ({ released, run, limits }, workbench) =>
    check(await loadReleased(released, limits, workbench), await workbench.read(run)),
};
