import {
  findsMentions,
  givesMentions,
  resolveOptions,
  SCORER_VERSION,
  type ScoreSpec,
  type ScoringOptions,
} from "@goldrun/scoring";
import { hashOfValue } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";
import type { GuardedBoard } from "../schedule/leaks.ts";
import { blobAt, isDocumentsKeyword, trainingFiles, valueFor } from "../tasks/named-files.ts";
import type { PhaseRules, SubtaskRules, TaskSource } from "../tasks/task-file.ts";

/** The files of a board that participants have. There is no place here for gold. */
export interface ReleasedFiles<Score = ScoreSpec> {
  score: Score;
  texts?: NamedBlob;
  codes?: NamedBlob;
  geonames?: NamedBlob;
  train: NamedBlob[];
  trainTexts?: NamedBlob;
}

/** All that a board is scored against. */
export interface ReferenceFiles<Score = ScoreSpec> {
  released: ReleasedFiles<Score>;
  gold: NamedBlob;
  documents?: "gold" | "all" | NamedBlob;
}

export interface ShownGold {
  gold: NamedBlob;
  /** Whether its mentions were handed out. */
  mentions: boolean;
  /** Whether the gold itself was. */
  released?: boolean;
}

export interface BoardReference {
  hash: string;
  scorer: string;
  files: ReferenceFiles<ScoreSpec | "external">;
  /** The table of given mentions, where the board hands them out. */
  mentions?: NamedBlob;
  /** What teams were shown of the board's earlier references. The guards go on counting it as the board's. */
  shownBefore?: ShownGold[];
  /** The keys that it was made from, as the task file had them. Discarding a correction puts them back. */
  written: {
    subtask: Pick<SubtaskRules, "score" | "codes" | "geonames" | "train" | "trainTexts">;
    phase: { gold: string; texts?: string; documents?: string };
    files: TaskSource["files"];
  };
}

export const boardKey = (board: { phase: string; subtask: string }): string => `${board.phase}/${board.subtask}`;

/** The reference that the document asks for, under this version of the scorer. */
export function referenceFor(source: TaskSource, phase: string, subtask: string): BoardReference {
  const phaseRules = source.document.phases[phase] as PhaseRules;
  const rules = source.document.subtasks[subtask] as SubtaskRules;
  const { score, codes, geonames, train, trainTexts } = rules;
  const gold = phaseRules.gold[subtask] as string;
  const [texts, documents] = (["texts", "documents"] as const).map(
    (key) => valueFor(phase, phaseRules, key, subtask)?.path,
  );

  const used: TaskSource["files"] = {};
  const blob = (path: string): NamedBlob => Object.assign(used, { [path]: blobAt(source, path) })[path] as NamedBlob;
  const optional = (path: string | undefined): NamedBlob | undefined => (path === undefined ? undefined : blob(path));
  const files = {
    released: {
      score,
      texts: optional(texts),
      codes: optional(codes),
      geonames: optional(geonames),
      train: trainingFiles(subtask, rules).map(({ path }) => blob(path)),
      trainTexts: optional(trainTexts),
    },
    gold: blob(gold),
    documents: documents !== undefined && isDocumentsKeyword(documents) ? documents : optional(documents),
  };
  const written = {
    subtask: { score, codes, geonames, train, trainTexts },
    phase: { gold, texts, documents },
    files: used,
  };
  return underThisScorer({ files, written });
}

export function underThisScorer(reference: Omit<BoardReference, "hash" | "scorer">): BoardReference {
  const { files } = reference;
  const scorer = files.released.score === "external" ? "external" : SCORER_VERSION;
  // An organizer's script is given only the gold, so nothing else makes its scores stale.
  return { ...reference, hash: hashOfValue([scorer, scorer === "external" ? files.gold.sha256 : files]), scorer };
}

/** Nothing where the organizer scores. */
export function scoredFiles({ files }: BoardReference): ReferenceFiles | undefined {
  return files.released.score === "external" ? undefined : (files as ReferenceFiles);
}

export function optionsOf(reference: BoardReference): ScoringOptions | undefined {
  const files = scoredFiles(reference);
  return files && resolveOptions(files.released.score);
}

/** Whether two references agree in all but the scorer's version, and the files that serve only checks and slices. */
export function asksTheSame(a: BoardReference, b: BoardReference): boolean {
  const essence = ({ files: { gold, documents, released } }: BoardReference): string =>
    hashOfValue([
      released.score,
      [
        gold,
        documents ?? "gold",
        released.codes,
        released.geonames,
        documents === "all" ? released.texts : undefined,
      ].map((file) => (typeof file === "object" ? file.sha256 : file)),
    ]);
  return essence(a) === essence(b);
}

export interface BoardReferences {
  subtask: string;
  phase: string;
  reference: BoardReference;
  staged: BoardReference | null;
  sharesGoldWith: string[];
}

/** What the guards must assume of a board. While a correction is staged, either reference may turn out to be the one. */
export function guarded(source: TaskSource, board: BoardReferences): GuardedBoard {
  const references = [board.reference, board.staged ?? board.reference];
  const kinds = references.map(optionsOf);
  const golds = references.map(({ files }) => files.gold.sha256);
  const { shownBefore = [] } = board.reference;
  const training = Object.entries(source.document.subtasks).flatMap(([name, rules]) => trainingFiles(name, rules));
  return {
    key: boardKey(board),
    phase: board.phase,
    rules: source.document.phases[board.phase] as PhaseRules,
    sharesGoldWith: board.sharesGoldWith,
    givesMentions:
      kinds.some((options) => options !== undefined && givesMentions(options)) ||
      shownBefore.some((shown) => shown.mentions),
    // Nothing says what an organizer's script scores, so it may well be mentions.
    findsMentions: kinds.some((options) => options === undefined || findsMentions(options)),
    secretGolds: golds.filter((hash) => !training.some(({ path }) => blobAt(source, path).sha256 === hash)),
    releasedGolds: [...golds, ...shownBefore.flatMap(({ gold, released }) => (released ? gold.sha256 : []))],
  };
}
