import { and, eq, inArray, max, notInArray, sql } from "drizzle-orm";
import { syncBaselines } from "../baselines/sync-baselines.ts";
import { builtBaselines } from "../baselines/tables.ts";
import { boardKey } from "../boards/reference.ts";
import { boards } from "../boards/tables.ts";
import type { Call } from "../calls/use-case.ts";
import { outputsOf, request } from "../derivations/request.ts";
import { fetchedByTeams, filesHandedOut, rememberHandedOut } from "../downloads/hand-out.ts";
import { repackingJobs } from "../downloads/materials.ts";
import { promoteLateRuns } from "../runs/promote-late-runs.ts";
import { readingLimits } from "../runs/reading-limits.ts";
import { scoreBoardAgain } from "../runs/score-runs.ts";
import { LIVE } from "../runs/slots.ts";
import { runs } from "../runs/tables.ts";
import { isOnBoards } from "../runs/which-runs.ts";
import { momentOf } from "../schedule/state.ts";
import { extensions, moments } from "../schedule/tables.ts";
import { refuseErrors } from "./finding.ts";
import type { BoardUse } from "./frozen-findings.ts";
import { type Review, reviewTask } from "./review.ts";
import { tasks } from "./tables.ts";
import { boardWithId, currentTask, type Task } from "./task.ts";
import type { TaskSource } from "./task-file.ts";

export async function reviewOnSite(call: Call, task: Task, source: TaskSource): Promise<Review> {
  return reviewTask(task, source, {
    now: +call.now,
    limits: readingLimits(call.context),
    use: await useOfBoards(call, task),
    fetched: await fetchedByTeams(call, task),
    handedOut: await filesHandedOut(call, task),
    outputsOf: (jobs) => outputsOf(call, jobs),
  });
}

/** The one writer of a task's document. The caller holds the task's exclusive lock. */
export async function writeTask(call: Call, task: Task, source: TaskSource, dryRun = false): Promise<Review> {
  const review = await reviewOnSite(call, task, source);
  refuseErrors(review.findings);
  if (dryRun) return review;

  await store(call, task, source, review);
  await rememberHandedOut(call, task, review.annotatedProse);
  const written = await currentTask(call, task.id);
  await request(call, repackingJobs(call.context, written));
  for (const board of written.boards) {
    const before = task.boards.find((known) => known.id === board.id);
    const latest = board.staged ?? board.reference;
    if (before && latest.hash !== (before.staged ?? before.reference).hash)
      await scoreBoardAgain(call, written, board, latest);
    await syncBaselines(call, written, board);
  }
  for (const [phase, rules] of Object.entries(source.document.phases)) {
    const closesLater = momentOf(written.schedule, phase, "closes") > momentOf(task.schedule, phase, "closes");
    if (closesLater || rules.runs !== task.document.phases[phase]?.runs) await promoteLateRuns(call, written, phase);
  }
  return review;
}

async function store({ tx }: Call, task: Task, source: TaskSource, review: Review): Promise<void> {
  const taskId = task.id;
  const { description, agreement } = review;
  await tx.update(tasks).set({ source, description, agreement, draft: false }).where(eq(tasks.id, taskId));

  const kept = review.boards.map(boardKey);
  const removed = task.boards.filter((board) => !kept.includes(board.key)).map((board) => board.id);
  await tx.delete(boards).where(inArray(boards.id, removed));
  for (const board of review.boards) {
    await tx
      .insert(boards)
      .values({ ...board, taskId, corrections: [] })
      .onConflictDoUpdate({ target: [boards.taskId, boards.phase, boards.subtask], set: board });
  }

  const phases = Object.keys(source.document.phases);
  await tx.delete(extensions).where(and(eq(extensions.taskId, taskId), notInArray(extensions.phase, phases)));
  const reopened = phases.filter((phase) => review.schedule.done[phase]?.closes === undefined);
  await tx
    .delete(moments)
    .where(and(eq(moments.taskId, taskId), eq(moments.name, "closes"), inArray(moments.phase, reopened)));
}

async function useOfBoards({ tx }: Call, task: Task): Promise<Map<string, BoardUse>> {
  const rows = await tx
    .select({
      boardId: runs.boardId,
      hasTeamRuns: sql<boolean>`bool_or(${runs.teamId} is not null)`,
      hasUploadedBaselines: sql<boolean>`bool_or(${runs.teamId} is null and ${builtBaselines.runId} is null)`,
      lastOnTime: max(
        sql`case when ${runs.teamId} is not null and ${runs.timing} = 'on-time' then ${runs.receivedAt} end`,
      ).mapWith(runs.receivedAt),
    })
    .from(runs)
    .leftJoin(builtBaselines, eq(builtBaselines.runId, runs.id))
    .where(and(isOnBoards(task.boards), inArray(runs.status, LIVE)))
    .groupBy(runs.boardId);
  return new Map(
    rows.map((row) => [boardWithId(task, row.boardId).key, { ...row, lastOnTime: +(row.lastOnTime ?? 0) }]),
  );
}
