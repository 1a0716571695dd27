import { z } from "zod";
import * as access from "../access/rules.ts";
import { underThisScorer } from "../boards/reference.ts";
import { inTask } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { valueFor } from "../tasks/named-files.ts";
import type { Board } from "../tasks/task.ts";
import type { PhaseRules, SubtaskRules, TaskSource } from "../tasks/task-file.ts";
import { writeTask } from "../tasks/write-task.ts";
import type { StagedBoard } from "./correction.ts";
import { requireStaged } from "./correction.ts";

/** A new version of the scorer is not: the old one is no longer installed. */
export const isDiscardable = (board: StagedBoard): boolean =>
  board.staged.hash !== underThisScorer(board.reference).hash;

/** Puts back, in the source, the keys that the board's current reference was made from. */
function restore({ document, files }: TaskSource, { phase, subtask, reference: { written } }: Board): void {
  const rules = document.phases[phase] as PhaseRules;
  const { score, codes, geonames, train, trainTexts } = written.subtask;
  Object.assign(document.subtasks[subtask] as SubtaskRules, { score, codes, geonames, train, trainTexts });
  Object.assign(files, written.files);
  rules.gold[subtask] = written.phase.gold;
  for (const key of ["texts", "documents"] as const) {
    if (valueFor(phase, rules, key, subtask)?.path === written.phase[key]) continue;
    const each = Object.keys(rules.gold).map((name) => [
      name,
      name === subtask ? written.phase[key] : valueFor(phase, rules, key, name)?.path,
    ]);
    rules[key] = Object.fromEntries(each.filter(([, path]) => path !== undefined));
  }
}

export const discardCorrection = useCase({
  name: "discardCorrection",
  summary: "Drop the staged references, and put the task's files and options back as they were",
  route: "DELETE /tasks/:task/correction",
  input: inTask,
  output: z.object({ boards: z.array(z.string()) }),
  access: access.organizer,
  async run(call, _input, { task }) {
    const staged = requireStaged(task).filter(isDiscardable);
    if (staged.length === 0) {
      throw new Refusal(
        409,
        "new-scorer",
        "Only a new version of the scorer is staged, and the old one is no longer installed.",
      );
    }
    const source = structuredClone({ document: task.document, files: task.files });
    for (const board of staged) restore(source, board);
    await writeTask(call, task, source);
    return { boards: staged.map((board) => board.key) };
  },
  audit: (_input, output) => ({ ...output }),
});
