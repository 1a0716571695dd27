import { error, type Finding } from "../tasks/finding.ts";
import type { Task } from "../tasks/task.ts";
import { momentNames, NEVER, spell } from "./moment.ts";
import { answersAreShown, momentOf, momentsAhead, phaseState, type Schedule, type Times } from "./state.ts";

export function whyNotCloseLater({ schedule, boards }: Task, phase: string, now: number): string | undefined {
  if (phaseState(schedule, phase, now).published)
    return `The phase "${phase}" is published, so it cannot take more on-time runs.`;
  const shown = boards.find(
    (board) => board.phase === phase && board.rules.official && answersAreShown(schedule, boards, board, now),
  );
  return shown && `The answers of ${shown.key} have been shown, so it cannot take more on-time runs.`;
}

/**
 * The schedule that a document with these times would give the task, and what is wrong with getting there.
 * A time that the document leaves as it was changes nothing, even where an action has overtaken it.
 */
export function replan(
  task: Task,
  planned: Record<string, Times>,
  now: number,
): { schedule: Schedule; findings: Finding[] } {
  const findings: Finding[] = [];
  const done = structuredClone(task.schedule.done);
  for (const [phase, times] of Object.entries(planned)) {
    const ahead = momentsAhead(task.schedule, phase, now);
    for (const name of momentNames) {
      const [was, wanted] = [momentOf(task.schedule, phase, name), times[name]];
      if (wanted === was || wanted === (task.schedule.planned[phase]?.[name] ?? NEVER) || ahead.includes(name))
        continue;
      // Leaving out a time that is on record loses nothing.
      if (wanted === NEVER && done[phase]?.[name] !== undefined) continue;
      const later = name === "closes" && wanted > was && wanted !== NEVER;
      const fault = later
        ? whyNotCloseLater(task, phase, now)
        : `This moment passed at ${spell(was)}, and ${name === "closes" ? "can only move to a later time" : "cannot move"}. Put back what was here.`;
      if (fault) findings.push(error("moment-has-passed", ["phases", phase, name], fault));
      else delete done[phase]?.closes;
    }
  }
  const schedule = { ...task.schedule, planned, done };
  return { schedule, findings: [...findings, ...Object.keys(planned).flatMap((phase) => disorder(schedule, phase))] };
}

function disorder(schedule: Schedule, phase: string): Finding[] {
  const set = momentNames
    .map((name) => ({ name, at: momentOf(schedule, phase, name) }))
    .filter(({ at }) => at !== NEVER);
  return set.flatMap(({ name, at }, index) => {
    const before = set[index - 1];
    // An action may come after a later moment's planned time, which then waits for it.
    if (!before || at >= before.at || (name !== "closes" && schedule.done[phase]?.[before.name] !== undefined))
      return [];
    return error(
      "out-of-order",
      ["phases", phase, name],
      `${spell(at)} is before \`${before.name}\`, ${spell(before.at)}.`,
    );
  });
}
