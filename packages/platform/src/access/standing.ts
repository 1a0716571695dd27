import { and, eq, isNull, sql } from "drizzle-orm";
import { boards } from "../boards/tables.ts";
import { frequentRead } from "../calls/frequent-read.ts";
import { notFound } from "../calls/refusal.ts";
import { type Call, NotYet } from "../calls/use-case.ts";
import { type Lock, lockTask } from "../calls/work.ts";
import { dueMoments, recordDueMoments } from "../schedule/due-moments.ts";
import { tasks } from "../tasks/tables.ts";
import { type Task, taskAt } from "../tasks/task.ts";
import { participants, type Team, teams } from "../teams/tables.ts";

/** What one person is to one task, at one time. Everything that the policy needs. */
export interface Standing {
  task: Task;
  now: number;
  signedIn: boolean;
  organizer: boolean;
  /** The caller's team, whatever its status. */
  team: Team | null;
  /** By board id. */
  boardRevisions: Record<string, string>;
}

/** Joins a task to the part that the placeholder `account` now has in it. */
export const TAKES_PART = and(
  eq(participants.taskId, tasks.id),
  eq(participants.accountId, sql.placeholder("account")),
  isNull(participants.leftAt),
);

const [placeById, placeBySlug] = [placeIn(tasks.id), placeIn(tasks.slug)];

function placeIn(key: typeof tasks.id | typeof tasks.slug) {
  return frequentRead((queries) =>
    queries
      .select({
        id: tasks.id,
        revision: tasks.revision,
        participant: participants.accountId,
        team: teams,
        boardRevisions: sql<Record<string, string> | null>`
          (select json_object_agg(b.id, b.revision) from ${boards} b where b.task_id = ${tasks.id})`,
      })
      .from(tasks)
      .leftJoin(participants, TAKES_PART)
      .leftJoin(teams, eq(teams.id, participants.teamId))
      .where(eq(key, sql.placeholder("task"))),
  );
}

/** Read anew for every request. In a call that writes, it first takes the task's lock. */
export async function standingIn(call: Call, which: { slug: string } | { id: string }, lock: Lock): Promise<Standing> {
  if (call.writes) await lockTask(call, which, lock);
  const { actor } = call;
  const read = "id" in which ? placeById : placeBySlug;
  const [found] = await read(call, { task: "id" in which ? which.id : which.slug, account: actor?.accountId ?? null });
  const missing = (): Error => notFound("slug" in which ? `task "${which.slug}"` : "such task");
  // While this call waited for the lock, the task may have been deleted and its slug given to another.
  if (!found || (call.writes && call.lock?.taskId !== found.id)) throw missing();

  const task = await taskAt(call, found.id, found.revision);
  // With a token for another task, or one only for submitting, a person has no more than that token gives.
  const inScope = !actor?.onlyTaskId || actor.onlyTaskId === task.id;
  const organizer = inScope && !actor?.onlySubmitting && found.participant !== null && found.team === null;
  if (task.draft && !organizer) throw missing();
  if ((await dueMoments(call, task)).length > 0) throw new NotYet((context) => recordDueMoments(context, task.id));
  return {
    task,
    now: +call.now,
    signedIn: actor !== undefined,
    organizer,
    team: inScope ? found.team : null,
    boardRevisions: found.boardRevisions ?? {},
  };
}
