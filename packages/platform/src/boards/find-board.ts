import type { Standing } from "../access/standing.ts";
import { notFound, Refusal } from "../calls/refusal.ts";
import { momentOf, phaseState } from "../schedule/state.ts";
import type { Board } from "../tasks/task.ts";

type Place = { subtask: string; phase?: string };

/** With no phase: the one that opened last for the sub-task, else its first. */
export function findBoard({ task, now }: Pick<Standing, "task" | "now">, { subtask, phase }: Place): Board {
  const boards = task.boards.filter((board) => board.subtask === subtask);
  const opens = (board: Board): number => momentOf(task.schedule, board.phase, "opens");
  const opened = boards.filter((board) => phaseState(task.schedule, board.phase, now).opened);
  const board =
    phase === undefined
      ? (opened.sort((a, b) => opens(a) - opens(b)).at(-1) ?? boards[0])
      : boards.find((known) => known.phase === phase);
  if (board) return board;
  if (boards.length === 0) {
    const known = [...new Set(task.boards.map((other) => other.subtask))].join(", ") || "none yet";
    throw notFound(`sub-task "${subtask}" that takes runs. This task has: ${known}`);
  }
  throw notFound(`phase "${phase}" for "${subtask}". It has: ${boards.map((known) => known.phase).join(", ")}`);
}

/** With no phase: the one that was open for the team when the upload began, else the default. */
export function findBoardForUpload(
  { task }: Standing,
  place: Place,
  teamId: string | undefined,
  startedAt: Date,
): Board {
  const open = task.boards.filter(
    (board) => board.subtask === place.subtask && phaseState(task.schedule, board.phase, +startedAt, teamId).open,
  );
  if (place.phase === undefined && open.length > 1) {
    const phases = open.map((board) => board.phase);
    throw new Refusal(409, "which-phase", `Several phases are open: ${phases.join(", ")}. Name one as \`phase\`.`, {
      phases,
    });
  }
  return findBoard({ task, now: +startedAt }, { subtask: place.subtask, phase: place.phase ?? open[0]?.phase });
}
