import { analyseRun, markRun } from "../analysis/analyse-run.ts";
import { compareRuns } from "../analysis/compare-runs.ts";
import { poolRuns, voteSilverCorpus } from "../analysis/pool-runs.ts";
import { writeReport } from "../analysis/write-report.ts";
import { buildBaselineRun } from "../baselines/build-baseline-run.ts";
import { summarizeBoard } from "../boards/summarize-board.ts";
import { summarizeDownload } from "../downloads/guard/summarize-download.ts";
import { repackTexts } from "../downloads/repack-texts.ts";
import { checkRun, evaluateRun } from "../runs/evaluate-run.ts";
import { listZippedRuns, unzipRun } from "../runs/split-zip.ts";
import { exampleFromTraining } from "../tasks/example-run.ts";
import { readProse } from "../tasks/read-prose.ts";
import { unpackTaskFolder } from "../tasks/unpack-task-folder.ts";
import type { Derivation } from "./derivation.ts";

// Everything that a worker can be asked to compute. A worker's sandbox loads this file, so none of it may reach the database.
export const catalogue: Derivation[] = [
  analyseRun,
  buildBaselineRun,
  checkRun,
  compareRuns,
  evaluateRun,
  markRun,
  poolRuns,
  exampleFromTraining,
  listZippedRuns,
  readProse,
  repackTexts,
  summarizeBoard,
  summarizeDownload,
  voteSilverCorpus,
  writeReport,
  unzipRun,
  unpackTaskFolder,
];
