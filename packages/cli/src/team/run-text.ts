import { spellScore } from "@goldrun/analysis/metric-columns";
import { plainText } from "@goldrun/analysis/tables";
import { metricOf, type Problem } from "@goldrun/scoring/library";
import type { RunView } from "../client/views.ts";
import { formatProblems } from "../problems.ts";

export const spellTime = (iso: string): string => `${iso.slice(0, 19).replace("T", " ")} UTC`;

/** Problems as `file:line: message`. `pathOf` turns the site's name for a file into one that an editor can open. */
export function printProblems(problems: Problem[], pathOf = (file: string): string => file): void {
  const located = problems.map((problem) => ({
    ...problem,
    file: problem.file && pathOf(problem.file),
    places: problem.places?.map((place) => ({ ...place, file: pathOf(place.file) })),
  }));
  for (const line of formatProblems(located).split("\n")) if (line) console.error(plainText(line));
}

const VERDICTS: Record<RunView["status"], string> = {
  accepted: "is accepted.",
  rejected: "is rejected, and takes no slot.",
  withdrawn: "is withdrawn.",
  queued: "is stored, and has its slot and time, but no verdict yet.",
  failed: "is stored, but the site failed to score it. It keeps its slot and time, and will be tried again.",
};

const TIMINGS: Record<RunView["timing"], string> = {
  "on-time": "on time",
  late: "late",
  "after-gold": "after the answers were shown",
};

/** The verdict and the receipt. */
export function printRun(run: RunView): void {
  const { result } = run;
  const lines = [
    `The run "${run.name}" ${VERDICTS[run.status]}`,
    `  board     ${run.task}/${run.subtask}, phase ${run.phase}`,
    `  id        ${run.id}`,
    `  received  ${spellTime(run.receivedAt)}, ${TIMINGS[run.timing]}`,
    `  sha256    ${run.sha256}`,
  ];
  if (result)
    lines.push(`  score     ${spellScore(metricOf(result, result.primary), result.primary)} (${result.primary})`);
  else if (run.status === "accepted") lines.push("  score     not shown yet");
  console.log(lines.map(plainText).join("\n"));
}
