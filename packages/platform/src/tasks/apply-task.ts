import { and, eq, inArray, max, notInArray, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { syncBaselines } from "../baselines/sync-baselines.ts";
import { builtBaselines } from "../baselines/tables.ts";
import { boardKey } from "../boards/reference.ts";
import { boards } from "../boards/tables.ts";
import { flag, inTask, line, sha256 } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { hashOfValue } from "../derivations/derivation.ts";
import { outputsOf, request } from "../derivations/request.ts";
import { fetchedByTeams } from "../downloads/hand-out.ts";
import { repackingJobs } from "../downloads/materials.ts";
import { plainName } from "../files/plain-name.ts";
import { promoteLateRuns } from "../runs/promote-late-runs.ts";
import { readingLimits } from "../runs/reading-limits.ts";
import { scoreBoardAgain } from "../runs/score-runs.ts";
import { LIVE } from "../runs/slots.ts";
import { runs } from "../runs/tables.ts";
import { momentOf } from "../schedule/state.ts";
import { extensions, moments } from "../schedule/tables.ts";
import { change, changesBetween } from "./changes.ts";
import { error, finding, refuseErrors } from "./finding.ts";
import type { BoardUse } from "./frozen-findings.ts";
import { namedFiles } from "./named-files.ts";
import { type Review, reviewTask } from "./review.ts";
import { tasks } from "./tables.ts";
import { boardWithId, readTask, type Task } from "./task.ts";
import { parseTaskFile, type TaskDocument, type TaskSource } from "./task-file.ts";
import { missingHashes } from "./task-uploads.ts";

export const versionOf = ({ document, files }: TaskSource): string => hashOfValue([document, files]);

export const basedOn = sha256
  .optional()
  .describe("The document's `version` when you read it. If the task has changed since, nothing is written.");

export function requireUnchanged(task: Task, version: string | undefined): void {
  if (!version || version === versionOf(task)) return;
  throw new Refusal(
    409,
    "changed-meanwhile",
    "Someone has changed the task since you read it. Read it again, and try again.",
  );
}

export const applyTask = useCase({
  name: "applyTask",
  summary: "Make a task what this document says. It can be repeated, and deletes no run",
  route: "PUT /tasks/:task",
  input: inTask.extend({
    document: z.unknown().describe("The task file, as JSON."),
    files: z
      .record(line(1000), z.object({ sha256, name: line().optional() }))
      .default({})
      .describe("The uploaded file behind each path in the document."),
    dryRun: flag.default(false).describe("Say what would change, and change nothing."),
    basedOn,
  }),
  output: z.object({
    changes: z.array(change),
    findings: z
      .array(finding)
      .describe("Warnings. With an error the answer is 422 `invalid-task`, which lists them all."),
    staged: z
      .array(z.string())
      .describe("Boards with runs whose reference would change. Their runs are scored again first."),
  }),
  access: access.organizer,
  async run(call, input, { task }) {
    requireUnchanged(task, input.basedOn);
    const { document, findings } = parseTaskFile(input.document);
    refuseErrors(findings);
    const source = await sourceOf(call, task, document as TaskDocument, input.files);
    const review = await writeTask(call, task, source, input.dryRun);
    return {
      changes: changesBetween(task.draft ? undefined : task, source),
      findings: review.findings,
      staged: review.boards.filter((board) => board.staged).map(boardKey),
    };
  },
  audit: ({ dryRun }, output) =>
    dryRun || !output?.changes.length ? null : { changes: output.changes, staged: output.staged },
});

async function sourceOf(
  call: Call,
  task: Task,
  document: TaskDocument,
  given: Record<string, { sha256: string; name?: string }>,
): Promise<TaskSource> {
  const named = namedFiles(document).map((file) => ({
    ...file,
    blob: Object.hasOwn(given, file.path) ? given[file.path] : undefined,
  }));
  const missing = await missingHashes(
    call,
    task,
    named.flatMap(({ blob }) => blob?.sha256 ?? []),
  );
  refuseErrors([
    ...(document.slug === task.slug
      ? []
      : [error("other-task", ["slug"], `This task's slug is "${task.slug}", and cannot change.`)]),
    ...named.flatMap(({ path, key, blob }) =>
      blob && !missing.includes(blob.sha256)
        ? []
        : error("missing-file", key, `${path} has not been uploaded to this task.`),
    ),
  ]);
  const files = named.flatMap(({ path, blob }) =>
    blob ? [[path, { name: plainName(blob.name ?? path), sha256: blob.sha256 }] as const] : [],
  );
  return { document, files: Object.fromEntries(files) };
}

export async function reviewOnSite(call: Call, task: Task, source: TaskSource): Promise<Review> {
  return reviewTask(task, source, {
    now: +call.now,
    limits: readingLimits(call.context),
    use: await useOfBoards(call, task),
    fetched: await fetchedByTeams(call, task),
    outputsOf: (jobs) => outputsOf(call, jobs),
  });
}

/** The one writer of a task's document. The caller holds the task's exclusive lock. */
export async function writeTask(call: Call, task: Task, source: TaskSource, dryRun = false): Promise<Review> {
  const review = await reviewOnSite(call, task, source);
  refuseErrors(review.findings);
  if (dryRun) return review;

  await store(call, task, source, review);
  const written = await readTask(call, task.id);
  await request(call, repackingJobs(call.context, written));
  for (const board of written.boards) {
    const before = task.boards.find((known) => known.id === board.id);
    const latest = board.staged ?? board.reference;
    if (before && latest.hash !== (before.staged ?? before.reference).hash)
      await scoreBoardAgain(call, written, board, latest);
    await syncBaselines(call, written, board);
  }
  for (const phase of Object.keys(source.document.phases)) {
    if (momentOf(written.schedule, phase, "closes") > momentOf(task.schedule, phase, "closes"))
      await promoteLateRuns(call, written, phase);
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
    .where(
      and(
        inArray(
          runs.boardId,
          task.boards.map((board) => board.id),
        ),
        inArray(runs.status, LIVE),
      ),
    )
    .groupBy(runs.boardId);
  return new Map(
    rows.map((row) => [boardWithId(task, row.boardId).key, { ...row, lastOnTime: +(row.lastOnTime ?? 0) }]),
  );
}
