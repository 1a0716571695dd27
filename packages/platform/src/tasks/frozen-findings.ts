import { slotCount } from "../runs/slots.ts";
import { spell } from "../schedule/moment.ts";
import { closesForAll, phaseState, type Schedule } from "../schedule/state.ts";
import { error, type Finding } from "./finding.ts";
import type { Board, Task } from "./task.ts";
import type { TaskDocument } from "./task-file.ts";

export interface BoardUse {
  /** Queued, accepted or failed ones. */
  hasTeamRuns: boolean;
  hasUploadedBaselines: boolean;
  /** When its last on-time run came, or 0. */
  lastOnTime: number;
}

/** What the document would change that teams already rely on. */
export function frozenFindings(
  task: Task,
  document: TaskDocument,
  schedule: Schedule,
  use: Map<string, BoardUse>,
  now: number,
): Finding[] {
  function* of({ phase, subtask, key, rules: before }: Board): Iterable<Finding> {
    const { opened } = phaseState(task.schedule, phase, now);
    const after = document.phases[phase];
    const frozen = (name: string, what: string): Finding =>
      error("phase-has-opened", ["phases", phase, name], `The phase "${phase}" has opened, so ${what}.`);
    if (!after || !Object.hasOwn(after.gold, subtask)) {
      if (opened) yield frozen("gold", `its board for "${subtask}" cannot be removed`);
      else if (use.get(key)?.hasUploadedBaselines)
        yield error("board-has-runs", ["phases", phase], `${key} has uploaded baselines. Withdraw them first.`);
      return;
    }
    if (!opened) return;
    if (after.scores !== before.scores) yield frozen("scores", `\`scores\` must stay ${before.scores}`);
    for (const allowance of ["runs", "lateRuns"] as const) {
      if (slotCount(after, allowance) < slotCount(before, allowance))
        yield frozen(allowance, `\`${allowance}\` cannot go below ${before[allowance]}`);
    }
    if ((after.runsPerDay ?? Number.POSITIVE_INFINITY) < (before.runsPerDay ?? Number.POSITIVE_INFINITY)) {
      yield frozen(
        "runsPerDay",
        `\`runsPerDay\` cannot be ${before.runsPerDay ? `below ${before.runsPerDay}` : "added"}`,
      );
    }
    const closes = closesForAll(schedule, phase);
    if (closes < closesForAll(task.schedule, phase) && closes < (use.get(key)?.lastOnTime ?? 0)) {
      yield frozen("closes", `it cannot close at ${spell(closes)}, before runs that it has taken as on time`);
    }
    if (phaseState(task.schedule, phase, now).published) {
      for (const name of ["counts", "official"] as const) {
        if (after[name] === before[name] || (name === "official" && !use.has(key))) continue;
        yield error(
          "phase-is-published",
          ["phases", phase, name],
          `The phase "${phase}" is published, and changing \`${name}\` would move its ranks.`,
        );
      }
    }
  }
  return task.boards.flatMap((board) => [...of(board)]);
}

/** The boards that a change could not remove. */
export function fixedBoards(task: Task, use: Map<string, BoardUse>, now: number): Board[] {
  const without = { ...task.document, phases: {} };
  return task.boards.filter(
    (board) => frozenFindings({ ...task, boards: [board] }, without, task.schedule, use, now).length > 0,
  );
}
