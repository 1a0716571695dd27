import { notFound } from "@goldrun/platform";
import type { BoardPlace } from "../addresses.ts";
import type { PhaseView, SubtaskView, TaskView } from "../views.ts";

/** A board, as `getTask` tells of it. */
export interface BoardView extends Omit<PhaseView["boards"][number], "subtask"> {
  place: BoardPlace;
  subtask: SubtaskView;
  phase: PhaseView;
}

export function boardsOf(task: TaskView): BoardView[] {
  return task.phases.flatMap((phase) =>
    phase.boards.map(({ subtask, ...board }) => ({
      place: { task: task.slug, subtask, phase: phase.name },
      subtask: task.subtasks.find(({ name }) => name === subtask) as SubtaskView,
      phase,
      ...board,
    })),
  );
}

/** With no phase: the one that is open, else the last that has opened, else the first. */
export function boardAt(task: TaskView, { subtask, phase }: { subtask?: string; phase?: string }): BoardView {
  const boards = boardsOf(task).filter(
    ({ place }) => place.subtask === subtask && (phase ?? place.phase) === place.phase,
  );
  const board =
    boards.find((known) => known.phase.stage === "open") ??
    boards.findLast((known) => known.phase.stage !== "upcoming") ??
    boards[0];
  if (!board) throw notFound("such sub-task in that phase");
  return board;
}

/** The deadline of the reader's own team, while the phase is open to it. */
export const deadlineOf = ({ stage, extendedUntil, closes }: PhaseView): Date | null =>
  stage === "open" ? (extendedUntil ?? closes) : null;

export const takesRuns = ({ stage, lateRuns }: PhaseView): boolean =>
  stage === "open" || (stage !== "upcoming" && stage !== "held" && lateRuns > 0);

export const isPublished = ({ stage }: Pick<PhaseView, "stage">): boolean =>
  stage === "published" || stage === "gold-released";

export const phaseTitle = (task: TaskView, name: string): string =>
  task.phases.find((phase) => phase.name === name)?.title ?? name;

export const subtaskTitle = (task: TaskView, name: string): string =>
  task.subtasks.find((subtask) => subtask.name === name)?.title ?? name;

export const isExternal = (task: TaskView, subtask: string): boolean =>
  task.subtasks.some(({ name, score }) => name === subtask && score === "external");

/** The phase is named only where the task has several. */
export function boardTitle(task: TaskView, { phase, subtask }: { phase: string; subtask: string }): string {
  const title = subtaskTitle(task, subtask);
  return task.phases.length > 1 ? `${title} (${phaseTitle(task, phase)})` : title;
}
