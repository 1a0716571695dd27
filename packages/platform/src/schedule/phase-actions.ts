import { z } from "zod";
import * as access from "../access/rules.ts";
import { inPhase } from "../calls/fields.ts";
import { notFound, Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { refuseLeaks } from "../tasks/finding.ts";
import type { Task } from "../tasks/task.ts";
import { recordMoment, unscoredRuns, withMoment } from "./due-moments.ts";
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

/** Throws the reason why this moment cannot be set to now. */
export async function judgeAction(work: Work, task: Task, phase: string, name: MomentName): Promise<void> {
  const now = +work.now;
  const outOfOrder = whyOutOfOrder(task.schedule, phase, name, now);
  if (outOfOrder) throw new Refusal(409, "out-of-order", `The phase "${phase}" ${outOfOrder}`);
  const unscored = name === "publishes" ? await unscoredRuns(work, task, phase) : 0;
  if (unscored > 0) {
    const byScript = task.boards.some((board) => board.phase === phase && board.reference.scorer === "external");
    const advice = byScript
      ? "Score them with `goldrun task score`, and reject any that cannot be scored."
      : "Wait for the queued ones, and retry or reject any that failed.";
    throw new Refusal(409, "runs-not-scored", `On-time runs that are still to be scored: ${unscored}. ${advice}`);
  }
  refuseLeaks(scheduleLeaks(withMoment(task.schedule, { phase, name, at: now }), task.boards, now));
}

const phaseAction = (name: string, action: string, moment: MomentName, summary: string) =>
  useCase({
    name,
    summary,
    route: `POST /tasks/:task/phases/:phase/${action}`,
    input: inPhase,
    output: z.object({ phase: z.string(), moment: z.string(), at: z.date() }),
    access: access.organizer,
    async run(call, { phase }, { task }) {
      requirePhase(task, phase);
      await judgeAction(call, task, phase, moment);
      await recordMoment(call, task, { phase, name: moment, at: +call.now });
      return { phase, moment, at: call.now };
    },
  });

export const openPhase = phaseAction(
  "openPhase",
  "open",
  "opens",
  "Open a phase now: teams get its texts, and may upload",
);
export const closePhase = phaseAction("closePhase", "close", "closes", "Close a phase now. Extensions still stand");
export const publishPhase = phaseAction("publishPhase", "publish", "publishes", "Show a phase's scores to everyone");
export const releaseGold = phaseAction(
  "releaseGold",
  "release-gold",
  "releasesGold",
  "Give a phase's gold to admitted teams",
);
