import {
  type Limits,
  resolveOptions,
  SCORER_VERSION,
  type ScoreSpec,
  type Source,
  splitRuns,
  zipFolder,
} from "@goldrun/scoring";
import type { Derivation, Workbench } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";

export interface ZipOfRuns {
  zip: NamedBlob;
  score: ScoreSpec;
  limits: Limits;
}

/** More than any team has slots for. */
const MOST_PARTS = 50;

async function partsOf({ zip, score, limits }: ZipOfRuns, { read }: Workbench): Promise<Source[]> {
  return splitRuns(await read(zip), resolveOptions(score), limits).slice(0, MOST_PARTS);
}

export const listZippedRuns: Derivation<ZipOfRuns, { path: string; files: number; isFolder: boolean }[]> = {
  name: "list-zipped-runs",
  version: SCORER_VERSION,
  lane: "fast",
  compute: async (input, workbench) =>
    (await partsOf(input, workbench)).map((part) => ({
      // A zip's names can hold what neither a page nor the database should.
      path: part.name
        .replace(/[\p{Cc}\p{Cs}\p{Cf}]/gu, "")
        .slice(-300)
        .replace(/^\p{Cs}/u, ""),
      files: "files" in part ? part.files.length : 1,
      isFolder: "files" in part,
    })),
};

/** One at a time, so that nothing is stored that nobody asked for. */
export const unzipRun: Derivation<ZipOfRuns & { part: number }, NamedBlob> = {
  name: "unzip-run",
  version: SCORER_VERSION,
  lane: "fast",
  async compute(input, workbench) {
    const part = (await partsOf(input, workbench))[input.part] as Source;
    return workbench.write("part", ("files" in part ? zipFolder(part) : part).bytes);
  },
};
