import type { Annotated } from "@goldrun/scoring";
import { boardKey } from "../boards/reference.ts";
import { phaseState, type Schedule } from "../schedule/state.ts";
import { error, type Finding, warning } from "./finding.ts";
import { blobAt, extraFiles, type NamedFile, trainingFiles } from "./named-files.ts";
import type { TaskDocument, TaskSource } from "./task-file.ts";

/** The files that reach teams as they were given. Texts do not: they are repacked. */
export function filesForDownload(document: TaskDocument): NamedFile[] {
  return [
    ...(["description", "agreement"] as const).flatMap((key) =>
      document[key] ? { path: document[key], key: [key] } : [],
    ),
    ...extraFiles(document),
    ...Object.entries(document.subtasks).flatMap(([subtask, rules]) => [
      ...trainingFiles(subtask, rules),
      ...(["codes", "geonames"] as const).flatMap((key) =>
        rules[key] ? { path: rules[key], key: ["subtasks", subtask, key] } : [],
      ),
    ]),
  ];
}

interface ScoredBoard {
  phase: string;
  subtask: string;
  goldHashes: string[];
  scoredDocuments: Set<string>;
}

/** Downloads that annotate a document that an official board with unreleased gold scores. */
export function downloadFindings(
  source: TaskSource,
  schedule: Schedule,
  downloads: (NamedFile & Annotated)[],
  boards: ScoredBoard[],
  now: number,
): Finding[] {
  const hidden = boards.filter(
    ({ phase }) => source.document.phases[phase]?.official && !phaseState(schedule, phase, now).goldReleased,
  );
  return downloads.flatMap(({ path, key, documents, unread }) => {
    for (const board of hidden) {
      const common = documents.filter((name) => board.scoredDocuments.has(name));
      const isGold = board.goldHashes.includes(blobAt(source, path).sha256);
      if (!isGold && common.length === 0) continue;
      const what = isGold
        ? "is the gold of"
        : `annotates ${common.length} of the documents (such as ${common[0]}) scored by`;
      const cure = `Take ${isGold ? "it" : "them"} out, or give "${board.phase}" \`official: false\` if it is only for practice.`;
      return error(
        "leaks-through-download",
        key,
        `${path} is handed to teams, and ${what} ${boardKey(board)}, which has not released its gold. ${cure}`,
      );
    }
    if (!unread || hidden.length === 0) return [];
    const what = unread === blobAt(source, path).name ? "it" : `${unread} in it`;
    return warning(
      "download-unchecked",
      key,
      `${path} is handed to teams, and goldrun cannot read ${what} to see whether it annotates scored documents. Make sure that it does not, or give it as UTF-8 text, alone or in an ordinary zip.`,
    );
  });
}
