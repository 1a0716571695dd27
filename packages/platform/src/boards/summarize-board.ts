import {
  givenMentions,
  givesMentions,
  goldProblems,
  type Limits,
  type Problem,
  type Released,
  readTexts,
  SCORER_VERSION,
  UnusableInput,
} from "@goldrun/scoring";
import type { Derivation, Workbench } from "../derivations/derivation.ts";
import { annotatedDocuments } from "../downloads/guard/summarize-download.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { loadReference, loadReleased } from "./load-reference.ts";
import type { BoardReference, ReferenceFiles } from "./reference.ts";

export interface BoardSummary {
  /** Each with the key of the file that has it. An error makes the board unusable. */
  problems: (Problem & { input: string })[];
  goldDocuments: string[];
  scoredDocuments: string[];
  /** Texts of which the gold cannot say whether they are scored and empty, or background. */
  unnamedTexts: string[];
  hasTrainingTexts: boolean;
  mentions?: NamedBlob;
}

const NOTHING: BoardSummary = {
  problems: [],
  goldDocuments: [],
  scoredDocuments: [],
  unnamedTexts: [],
  hasTrainingTexts: false,
};

/** The guard against leaks goes by documents' names, so it cannot see a text that has another name in training. */
function repeatedTexts(
  { texts, trainTexts = new Map() }: Released,
  scored: readonly string[],
): BoardSummary["problems"] {
  const spaced = (text = ""): string => text.replace(/\s+/g, " ").trim();
  const inTraining = new Map([...trainTexts].map(([name, text]) => [spaced(text), name]));
  const twinOf = (name: string): string | undefined => inTraining.get(spaced(texts?.get(name)));
  const repeated = scored.filter((name) => texts?.has(name) && !trainTexts.has(name) && twinOf(name) !== undefined);
  const [first] = repeated;
  if (first === undefined) return [];
  const message = `Scored texts that are also training texts, under other names: ${repeated.length}, such as ${first}, which is ${twinOf(first)} there. Teams have their answers. Take them out of one of the two.`;
  return [{ severity: "warning", code: "in-training-too", message, input: "texts" }];
}

async function summarizeScored(files: ReferenceFiles, limits: Limits, workbench: Workbench): Promise<BoardSummary> {
  const released = await loadReleased(files.released, limits, workbench);
  const reference = await loadReference(files, limits, workbench);
  const gives = givesMentions(released.options);
  const named = new Set(reference.goldDocuments);
  // An answer to no given mention is ignored, so on such a board nothing in the other texts could count.
  const texts = gives || reference.goldNamesEmptyDocuments ? [] : [...(released.texts?.keys() ?? [])];
  return {
    problems: [
      ...goldProblems(reference).map((problem) => ({ ...problem, input: "gold" })),
      ...repeatedTexts(released, reference.scoredDocuments),
    ],
    goldDocuments: [...named],
    scoredDocuments: [...reference.scoredDocuments],
    unnamedTexts: texts.filter((document) => !named.has(document)),
    hasTrainingTexts: Boolean(released.trainTexts?.size),
    mentions: gives ? workbench.write("mentions.tsv", givenMentions(reference)) : undefined,
  };
}

/** goldrun cannot read gold that only an organizer's script understands, but the guards use whatever it can. */
async function summarizeExternal(
  { gold, released }: BoardReference["files"],
  limits: Limits,
  { read }: Workbench,
): Promise<BoardSummary> {
  for (const texts of [released.texts, released.trainTexts]) if (texts) readTexts(await read(texts), limits);
  const documents = annotatedDocuments(await read(gold), limits);
  return { ...NOTHING, goldDocuments: documents, scoredDocuments: documents };
}

/** All that `applyTask` needs to know of a board's files, so that the API parses none. */
export const summarizeBoard: Derivation<{ files: BoardReference["files"]; limits: Limits }, BoardSummary> = {
  name: "summarize-board",
  version: `2/${SCORER_VERSION}`,
  lane: "fast",
  async compute({ files, limits }, workbench) {
    try {
      return await (files.released.score === "external"
        ? summarizeExternal(files, limits, workbench)
        : summarizeScored(files as ReferenceFiles, limits, workbench));
    } catch (error) {
      if (!(error instanceof UnusableInput)) throw error;
      return { ...NOTHING, problems: error.problems.map((problem) => ({ ...problem, input: error.input })) };
    }
  },
};
