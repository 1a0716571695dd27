import { notFound, Refusal } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import type { Board, Task } from "../tasks/task.ts";
import { unscoredRuns, withMoment } from "./due-moments.ts";
import { scheduleLeaks } from "./leaks.ts";
import { type MomentName, spell } from "./moment.ts";
import { closesForAll, momentOf, phaseState, type Schedule } from "./state.ts";

export function requirePhase(task: Task, phase: string): void {
  if (!Object.hasOwn(task.document.phases, phase)) throw notFound(`phase "${phase}" in this task`);
}

function whyOutOfOrder(schedule: Schedule, phase: string, name: MomentName, now: number): string | false {
  const { opened, open, closedForAll, published, goldReleased } = phaseState(schedule, phase, now);
  const closes = momentOf(schedule, phase, "closes");
  if (name === "opens") {
    if (opened) return "has already opened.";
    return closes <= now && `was to close at ${spell(closes)}. Move \`closes\` later first.`;
  }
  if (!opened) return "has not opened yet.";
  if (name === "closes") return !open && "has already closed.";
  if (name === "releasesGold") {
    return goldReleased
      ? "has already released its gold."
      : !published && "must be published before its gold is released.";
  }
  if (published) return "has already been published.";
  if (open) return "is still open. Close it first.";
  return !closedForAll && `is open until ${spell(closesForAll(schedule, phase))} for a team with an extension.`;
}

function howToScore(boards: Board[]): string {
  const own = boards.filter(({ reference }) => reference.scorer !== "external");
  return [
    own.length > 0 && "Wait for the queued ones, and retry or reject any that failed.",
    own.some(({ staged }) => staged) && "A run that waits for a new scorer version needs the correction applied.",
    own.length < boards.length &&
      "Score those for your script with `goldrun task score`, and reject any that it cannot score.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Why this moment cannot be set to now. */
export async function whyNotAct(work: Work, task: Task, phase: string, name: MomentName): Promise<Refusal | undefined> {
  const now = +work.now;
  const outOfOrder = whyOutOfOrder(task.schedule, phase, name, now);
  if (outOfOrder) return new Refusal(409, "out-of-order", `The phase "${phase}" ${outOfOrder}`);
  const unscored = name === "publishes" ? await unscoredRuns(work, task, phase) : 0;
  if (unscored > 0) {
    const advice = howToScore(task.boards.filter((board) => board.phase === phase));
    return new Refusal(409, "runs-not-scored", `On-time runs that are still to be scored: ${unscored}. ${advice}`);
  }
  return wouldLeak(withMoment(task.schedule, { phase, name, at: now }), task, now);
}

export function wouldLeak(schedule: Schedule, { boards }: Task, now: number): Refusal | undefined {
  const findings = scheduleLeaks(schedule, boards, now);
  if (findings.length === 0) return undefined;
  return new Refusal(409, "would-leak", findings.map((leak) => leak.message).join(" "), { findings });
}
