import { and, eq, inArray, isNotNull, or } from "drizzle-orm";
import { recordInAudit } from "../audit/record.ts";
import { lockTask, transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { UNSETTLED } from "../runs/slots.ts";
import { runs } from "../runs/tables.ts";
import { isOnBoards, lacksScore } from "../runs/which-runs.ts";
import { currentTask, type Task } from "../tasks/task.ts";
import { scheduleLeaks } from "./leaks.ts";
import type { MomentName } from "./moment.ts";
import { closesForAll, hasBeenReleased, momentOf, phaseState, type Schedule } from "./state.ts";
import { moments } from "./tables.ts";

export interface Happening {
  phase: string;
  name: MomentName;
  at: number;
}

/** How many of the teams' on-time runs are queued, have failed, or lack a score. Any holds publication back. */
export function unscoredRuns({ tx }: Work, task: Task, phase: string): Promise<number> {
  const boards = task.boards.filter((board) => board.phase === phase);
  const hasNoScore = or(inArray(runs.status, UNSETTLED), lacksScore(boards));
  return tx.$count(runs, and(isOnBoards(boards), isNotNull(runs.teamId), eq(runs.timing, "on-time"), hasNoScore));
}

export function withMoment(schedule: Schedule, { phase, name, at }: Happening): Schedule {
  return { ...schedule, done: { ...schedule.done, [phase]: { ...schedule.done[phase], [name]: at } } };
}

/** Scheduled publications and releases whose time has come, and that nothing holds back any more. */
export async function dueMoments(work: Work, task: Task): Promise<Happening[]> {
  const { schedule } = task;
  const now = +work.now;
  const due: Happening[] = [];
  for (const phase of Object.keys(schedule.planned)) {
    const { closedForAll, published, goldReleased } = phaseState(schedule, phase, now);
    const name = published ? "releasesGold" : "publishes";
    const planned = momentOf(schedule, phase, name);
    if (goldReleased || !closedForAll || !hasBeenReleased(schedule, planned, now)) continue;
    if (!published && (await unscoredRuns(work, task, phase)) > 0) continue;
    // Every change was judged on this plan already. Judging again is cheap, and a release cannot be taken back.
    const leaks = scheduleLeaks(schedule, task.boards, now);
    if (leaks.some(({ path }) => path[1] === phase && path[2] === name)) continue;
    const earliest = published ? momentOf(schedule, phase, "publishes") : closesForAll(schedule, phase);
    due.push({ phase, name, at: Math.max(planned, earliest) });
  }
  return due;
}

export async function recordMoment({ tx }: Work, task: Task, { phase, name, at }: Happening): Promise<void> {
  await tx.insert(moments).values({ taskId: task.id, phase, name, at: new Date(at) });
}

/** Whoever asks first records them, so nothing depends on a timer. The lock shuts out uploads that are being recorded. */
export function recordDueMoments(context: Context, taskId: string): Promise<void> {
  return transact(context, async (work) => {
    await lockTask(work, { id: taskId }, "exclusive");
    const task = await currentTask(work, taskId);
    for (const due of await dueMoments(work, task)) {
      await recordMoment(work, task, due);
      await recordInAudit(work, due.name === "publishes" ? "publishPhase" : "releaseGold", { phase: due.phase });
    }
  });
}
