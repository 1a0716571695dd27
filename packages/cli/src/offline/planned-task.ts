import {
  boardsIn,
  isDocumentsKeyword,
  questionsOf,
  reportedAs,
  trainingFiles,
  valueFor,
} from "@goldrun/platform/offline";
import { resolveOptions, type ScoringOptions } from "@goldrun/scoring";
import { readTaskFolder, requireDocument } from "../task/task-folder.ts";
import type { ReferenceFlags } from "./analysis-inputs.ts";

export interface PlannedBoard {
  name: string;
  title: string;
  subtask: string;
  phase?: string;
  official: boolean;
  counts: "best" | "last" | "chosen";
  /** None where it is scored externally. */
  options?: ScoringOptions;
  files: ReferenceFlags;
}

/** What a report needs of a task folder. */
export interface PlannedTask {
  title: string;
  questions: string[];
  choices: string[];
  boards: PlannedBoard[];
}

export function readPlannedTask(folder: string): PlannedTask {
  const read = readTaskFolder(folder);
  const document = requireDocument(read);
  const at = (path: string | undefined): string | undefined => path && read.pathTo(path);
  const boards = boardsIn(document).flatMap(({ phase, subtask }): PlannedBoard[] => {
    const [when, what] = [document.phases[phase], document.subtasks[subtask]];
    if (!when || !what) return [];
    const [gold = "", texts, documents] = (["gold", "texts", "documents"] as const).map(
      (key) => valueFor(phase, when, key, subtask)?.path,
    );
    const files = {
      gold: at(gold) ?? "",
      texts: at(texts),
      documents: documents && isDocumentsKeyword(documents) ? documents : at(documents),
      codes: at(what.codes),
      geonames: at(what.geonames),
      train: trainingFiles(subtask, what).flatMap(({ path }) => at(path) ?? []),
    };
    const { name, title } = reportedAs(document, { phase, subtask });
    const options = what.score === "external" ? undefined : resolveOptions(what.score);
    return [{ name, title, subtask, phase, official: when.official, counts: when.counts, options, files }];
  });
  const questions = questionsOf([...document.questions, ...document.runQuestions]);
  return {
    title: document.title,
    questions: questions.map(({ ask }) => ask),
    choices: questions.flatMap(({ choices = [] }) => choices),
    boards,
  };
}
