import { boardKey } from "../../boards/reference.ts";
import type { NamedBlob } from "../../files/store-file.ts";
import { error, type Finding, warning } from "../../tasks/finding.ts";
import { type NamedFile, namedFiles } from "../../tasks/named-files.ts";
import type { TaskDocument } from "../../tasks/task-file.ts";
import type { DownloadSummary } from "./summarize-download.ts";

/** The files that reach teams as they were given. Texts do not: they are repacked. */
export function filesForDownload(document: TaskDocument): NamedFile[] {
  return namedFiles(document).filter(({ key }) => key[0] !== "phases" && key[2] !== "trainTexts");
}

/** An official board whose gold is not released. */
export interface HiddenBoard {
  phase: string;
  subtask: string;
  goldHashes: string[];
  scoredDocuments: Set<string>;
  /** It is official already, and this push does not change what it asks. */
  isAsBefore: boolean;
}

type Summarized = DownloadSummary & { file: NamedBlob };

/** The first board whose answers the file holds, and the words that say so. */
function leakOf(
  { file, golds, documents }: Summarized,
  boards: HiddenBoard[],
): { board: HiddenBoard; what: string; isGold: boolean } | undefined {
  for (const board of boards) {
    const which = `${boardKey(board)}, which has not released its gold`;
    const held = [file.sha256, ...golds].find((hash) => board.goldHashes.includes(hash));
    if (held) return { board, what: `${held === file.sha256 ? "is" : "holds"} the gold of ${which}`, isGold: true };
    const common = documents.filter((name) => board.scoredDocuments.has(name));
    const what = `annotates ${common.length} of the documents (such as ${common[0]}) scored by ${which}`;
    if (common.length > 0) return { board, what, isGold: false };
  }
  return undefined;
}

export function downloadFindings(download: NamedFile & Summarized, boards: HiddenBoard[]): Finding[] {
  const { path, key, file } = download;
  const named = leakOf({ ...download, documents: download.named }, boards);
  // Whatever training data says of a document is an annotation, right or wrong.
  const leak = leakOf(download, boards) ?? (key[2] === "train" ? named : undefined);
  if (leak) {
    const cure = `${leak.isGold ? "Take it out" : "Take them out, rename them if they are only examples or other documents"}, or give "${leak.board.phase}" \`official: false\` if it is only for practice.`;
    return [error("leaks-through-download", key, `${path} is handed to teams, and ${leak.what}. ${cure}`)];
  }
  const findings: Finding[] = [];
  if (named) {
    const message = `${path} is handed to teams, and has rows for documents scored by ${boardKey(named.board)}. They do not match the gold. Make sure that they give away neither its answers nor which texts are scored.`;
    findings.push(warning("download-names-documents", key, message));
  }
  // A gazetteer is large as a rule.
  const unread = download.unread ?? (key[2] === "codes" || key[2] === "geonames" ? undefined : download.cutShort);
  if (!unread || boards.length === 0) return findings;
  const what = unread === file.name ? "it" : `${unread} in it`;
  const message = `${path} is handed to teams, and goldrun cannot read all of ${what} to see whether it annotates scored documents. Make sure that it does not, or give it as under 30 MB of text or .xlsx, alone or in an ordinary zip or tar.`;
  return [...findings, warning("download-unchecked", key, message)];
}

/** For a file that the task no longer offers. Where the harm is already done, the push that takes it out must pass. */
export function formerDownloadFindings(download: Summarized, boards: HiddenBoard[]): Finding[] {
  const leak = leakOf(
    download,
    boards.toSorted((a, b) => Number(a.isAsBefore) - Number(b.isAsBefore)),
  );
  if (!leak) return [];
  const { phase, subtask, isAsBefore } = leak.board;
  const message = `An earlier ${download.file.name} has been handed out, and ${leak.what}. Score other documents, or give "${phase}" \`official: false\`.`;
  return [(isAsBefore ? warning : error)("leaks-through-download", ["phases", phase, "gold", subtask], message)];
}
