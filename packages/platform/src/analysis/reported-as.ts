import type { TaskDocument } from "../tasks/task-file.ts";

/** How a report names a board, in its files and for people. The phase is named only where a sub-task has several. */
export function reportedAs(
  { phases, subtasks }: TaskDocument,
  { phase, subtask }: { phase: string; subtask: string },
): { name: string; title: string } {
  const title = subtasks[subtask]?.title ?? subtask;
  const recurs = Object.values(phases).filter(({ gold }) => Object.hasOwn(gold, subtask)).length > 1;
  return recurs
    ? { name: `${subtask}.${phase}`, title: `${title} (${phases[phase]?.title ?? phase})` }
    : { name: subtask, title };
}
