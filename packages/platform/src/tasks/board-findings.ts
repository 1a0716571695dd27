import { baselines } from "@goldrun/baselines";
import { givesMentions } from "@goldrun/scoring";
import { type BoardReference, boardKey, optionsOf } from "../boards/reference.ts";
import type { BoardSummary } from "../boards/summarize-board.ts";
import { error, type Finding, type KeyPath, warning } from "./finding.ts";
import { valueFor } from "./named-files.ts";
import type { PhaseRules, TaskDocument } from "./task-file.ts";

/** What is wrong with one board's own files and options. */
export function boardFindings(
  document: TaskDocument,
  board: { phase: string; subtask: string; reference: BoardReference },
  summary: BoardSummary,
): Finding[] {
  const { phase, subtask, reference } = board;
  const rules = document.phases[phase] as PhaseRules;
  const keyOf = (input: string): KeyPath =>
    input === "gold" || input === "texts" || input === "documents"
      ? (valueFor(phase, rules, input, subtask)?.key ?? ["phases", phase])
      : ["subtasks", subtask, input];
  const findings: Finding[] = summary.problems.map(({ severity, code, message, file, line, input }) => {
    return { severity, code, path: keyOf(input), message, file, line };
  });
  if (findings.some((found) => found.severity === "error")) return findings;

  const { released, documents } = reference.files;
  const options = optionsOf(reference);
  if (documents === undefined && summary.unnamedTexts.length > 0) {
    findings.push(
      error(
        "needs-documents",
        keyOf("texts"),
        `The gold of ${boardKey(board)} does not name ${summary.unnamedTexts.length} of the texts, such as ${summary.unnamedTexts[0]}. ` +
          "A table cannot name a document with no annotation, so goldrun cannot tell whether they are background or whether a " +
          "prediction in them is a false positive. Set `documents` to `gold`, to `all`, or to a file of the scored names.",
      ),
    );
  }
  if (options && !released.texts && !givesMentions(options)) {
    findings.push(
      warning(
        "names-unchecked",
        keyOf("gold"),
        `${boardKey(board)} has no \`texts\`, so a run's document names and offsets cannot be checked without giving the gold away. ` +
          "A run with wrong names will be accepted and score zero.",
      ),
    );
  }
  if (rules.releasesGold && !rules.publishes) {
    findings.push(
      warning(
        "waits-for-publication",
        ["phases", phase, "releasesGold"],
        "Gold is released only once the phase is published, and `publishes` is not set.",
      ),
    );
  }

  const has = {
    train: released.train.length > 0,
    trainTexts: summary.hasTrainingTexts,
    texts: Boolean(released.texts),
    codes: Boolean(released.codes),
  };
  document.subtasks[subtask]?.baselines.forEach((name, index) => {
    const lack = options
      ? baselines[name].lacks(options, has)
      : "cannot serve a sub-task with `score: external`. Upload a baseline instead";
    if (lack)
      findings.push(
        error(
          "baseline-lacks-input",
          ["subtasks", subtask, "baselines", index],
          `On ${boardKey(board)}, ${name} ${lack}.`,
        ),
      );
  });
  return findings;
}
