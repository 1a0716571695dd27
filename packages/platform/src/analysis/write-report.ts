import { type Block, buildReport, type Campaign, type ReportDocument, reportFiles } from "@goldrun/analysis";
import { SCORER_VERSION, zipFolder } from "@goldrun/scoring";
import { loadReference } from "../boards/load-reference.ts";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";
import type { AnalysedFiles } from "./analysed-files.ts";

export interface ReportOrder {
  campaign: Campaign;
  /** By the board's name, and by the run's id. An externally scored board has neither. */
  boards: Record<string, AnalysedFiles>;
  runs: Record<string, NamedBlob>;
}

export interface WrittenReport {
  report: ReportDocument;
  zip: NamedBlob;
}

/** Only the zip holds the whole of a long list. */
const shortened = (block: Block): Block => ("table" in block ? { name: block.name, table: block.table } : block);

export const writeReport: Derivation<ReportOrder, WrittenReport> = {
  name: "write-report",
  version: `3/${SCORER_VERSION}`,
  lane: "slow",
  async compute({ campaign, boards, runs }, workbench) {
    const total = Object.keys(runs).length;
    let opened = 0;
    let title = "";
    const whole = await buildReport(campaign, {
      reference(board) {
        const { reference, limits } = boards[board.name] as AnalysedFiles;
        title = board.title;
        return loadReference(reference, limits, workbench);
      },
      run({ id }) {
        workbench.progress({ fraction: opened / (total + 1), step: `${title}: run ${++opened} of ${total}` });
        return workbench.read(runs[id] as NamedBlob);
      },
    });
    const files = reportFiles(whole).map(({ name, text }) => ({ name, bytes: Buffer.from(text) }));
    const { name, bytes } = zipFolder({ name: "report", files });
    const sections = whole.sections.map((section) => ({ ...section, blocks: section.blocks.map(shortened) }));
    return { report: { ...whole, sections }, zip: workbench.write(name, bytes) };
  },
};
