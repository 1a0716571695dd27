import { boardKey } from "../boards/reference.ts";
import { phaseState, type Schedule } from "../schedule/state.ts";
import { error, type Finding } from "./finding.ts";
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
      ...(rules.codes ? [{ path: rules.codes, key: ["subtasks", subtask, "codes"] }] : []),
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
  downloads: (NamedFile & { documents: string[] })[],
  boards: ScoredBoard[],
  now: number,
): Finding[] {
  const hidden = boards.filter(
    ({ phase }) => source.document.phases[phase]?.official && !phaseState(schedule, phase, now).goldReleased,
  );
  return downloads.flatMap(({ path, key, documents }) => {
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
    return [];
  });
}
