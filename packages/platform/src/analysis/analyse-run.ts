import {
  analyseErrors,
  diagnose,
  type ErrorSummary,
  type Finding,
  findingsTable,
  type MarkedDocument,
  markDocument,
} from "@goldrun/analysis";
import { toCsv } from "@goldrun/analysis/tables";
import { type FurtherSet, SCORER_VERSION, textsBesideBrat } from "@goldrun/scoring";
import { loadReference } from "../boards/load-reference.ts";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";
import type { AnalysedFiles } from "./analysed-files.ts";

export interface AnalysedRun extends AnalysedFiles {
  run: NamedBlob;
  set?: FurtherSet;
}

export const analyseRun: Derivation<AnalysedRun, { summary: ErrorSummary; table: NamedBlob }> = {
  name: "analyse-run",
  version: `2/${SCORER_VERSION}`,
  lane: "fast",
  async compute({ reference, limits, run, set }, workbench) {
    const loaded = await loadReference(reference, limits, workbench);
    const { findings, ...summary } = analyseErrors(loaded, await workbench.read(run), set);
    return { summary, table: workbench.write("errors.csv", Buffer.from(toCsv(findingsTable(findings)))) };
  },
};

/** `marked` is null where the board has no text for the document. */
export const markRun: Derivation<
  AnalysedRun & { document: string },
  { marked: MarkedDocument | null; findings: Finding[] }
> = {
  name: "mark-run",
  version: `2/${SCORER_VERSION}`,
  lane: "fast",
  async compute({ reference, limits, run, set, document }, workbench) {
    const loaded = await loadReference(reference, limits, workbench);
    const findings = diagnose(loaded, await workbench.read(run), set).filter((one) => one.document === document);
    const texts = loaded.released.texts ?? new Map(textsBesideBrat(await workbench.read(reference.gold), limits));
    const text = texts.get(document);
    return { marked: text === undefined ? null : markDocument(document, text, findings), findings };
  },
};
