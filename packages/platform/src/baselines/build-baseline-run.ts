import { type BaselineName, buildBaseline } from "@goldrun/baselines";
import { type Limits, SCORER_VERSION } from "@goldrun/scoring";
import { loadReleased } from "../boards/load-reference.ts";
import type { ReleasedFiles } from "../boards/reference.ts";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob, StoredFile } from "../files/store-file.ts";

interface Input {
  name: BaselineName;
  version: string;
  released: ReleasedFiles & { mentions?: NamedBlob };
  limits: Limits;
}

export const buildBaselineRun: Derivation<Input, StoredFile> = {
  name: "build-baseline",
  version: SCORER_VERSION,
  lane: "slow",
  async compute({ name, released, limits }, workbench) {
    const run = buildBaseline(name, await loadReleased(released, limits, workbench), (fraction, step) =>
      workbench.progress({ fraction, step }),
    );
    return { ...workbench.write(`${name}.tsv`, run), size: run.length };
  },
};
