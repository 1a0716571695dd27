import { and, eq, isNull, ne, type SQL } from "drizzle-orm";
import { Refusal } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import { downloads } from "../downloads/tables.ts";
import { runs } from "../runs/tables.ts";
import { extensions } from "../schedule/tables.ts";
import { eraseTask } from "../tasks/erase-task.ts";
import type { Task } from "../tasks/task.ts";
import { invitations, participants, type Team, teams } from "./tables.ts";

// Who may join and leave. Whoever changes either holds the task's exclusive lock.

const placeOf = (task: Task, accountId: string): SQL | undefined =>
  and(eq(participants.taskId, task.id), eq(participants.accountId, accountId));

export async function hasRuns({ tx }: Work, teamId: string): Promise<boolean> {
  return (await tx.$count(runs, eq(runs.teamId, teamId))) > 0;
}

/** A null team stands for the organizers. */
export async function whyNotJoin(
  { tx }: Work,
  task: Task,
  accountId: string,
  teamId: string | null,
): Promise<Refusal | undefined> {
  const [place] = await tx
    .select({ teamId: participants.teamId, leftAt: participants.leftAt, team: teams.name })
    .from(participants)
    .leftJoin(teams, eq(teams.id, participants.teamId))
    .where(placeOf(task, accountId));
  if (!place || (place.leftAt && place.teamId === teamId)) return undefined;
  if (place.teamId === null) {
    return place.leftAt
      ? new Refusal(
          409,
          "former-organizer",
          "You have organized this task and could see its gold, so you cannot be on a team in it.",
        )
      : new Refusal(
          409,
          "already-taking-part",
          "You organize this task, so you cannot join it again or be on a team in it.",
        );
  }
  return place.leftAt
    ? new Refusal(409, "cannot-change-team", `You were on the team ${place.team}, and can only go back to that one.`)
    : new Refusal(409, "already-taking-part", `You are already on the team ${place.team} in this task.`);
}

export async function requireMayJoin(work: Work, task: Task, accountId: string, teamId: string | null): Promise<void> {
  const refusal = await whyNotJoin(work, task, accountId, teamId);
  if (refusal) throw refusal;
}

/** Call `requireMayJoin` first. */
export async function join({ tx, now }: Work, task: Task, accountId: string, teamId: string | null): Promise<void> {
  await tx
    .insert(participants)
    .values({ taskId: task.id, accountId, teamId, joinedAt: now })
    .onConflictDoUpdate({ target: [participants.taskId, participants.accountId], set: { leftAt: null } });
}

/** Their open invitations go too, or one kept in a pocket would let them back in. */
export async function leave(work: Work, task: Task, accountId: string, team: Team | null): Promise<void> {
  const { tx, now } = work;
  const refusal = team ? undefined : await whyNotStopOrganizing(work, task, accountId);
  if (refusal) throw refusal;
  if (task.draft && !(await hasAnotherOrganizer(work, task, accountId))) return eraseTask(work, task);
  await tx.delete(invitations).where(and(eq(invitations.taskId, task.id), eq(invitations.invitedBy, accountId)));
  if (!team || team.status === "disqualified" || (await hasRuns(work, team.id))) {
    await tx.update(participants).set({ leftAt: now }).where(placeOf(task, accountId));
    return;
  }
  await tx.delete(participants).where(placeOf(task, accountId));
  if (await leftNoTrace(work, team)) await tx.delete(teams).where(eq(teams.id, team.id));
}

/** Only a draft can be left with no organizer. */
export async function whyNotStopOrganizing(work: Work, task: Task, accountId: string): Promise<Refusal | undefined> {
  if (task.draft || (await hasAnotherOrganizer(work, task, accountId))) return undefined;
  const message = `You are the only organizer of "${task.document.title}". Invite another first.`;
  return new Refusal(409, "last-organizer", message);
}

async function hasAnotherOrganizer({ tx }: Work, task: Task, accountId: string): Promise<boolean> {
  const { taskId, teamId, leftAt } = participants;
  const others = and(eq(taskId, task.id), isNull(teamId), isNull(leftAt), ne(participants.accountId, accountId));
  return (await tx.$count(participants, others)) > 0;
}

/** A team registered by mistake gives its name back, and is not counted among those that took part. */
async function leftNoTrace({ tx }: Work, { id, status }: Team): Promise<boolean> {
  if (status === "removed") return false;
  for (const table of [participants, downloads, extensions]) {
    if ((await tx.$count(table, eq(table.teamId, id))) > 0) return false;
  }
  return true;
}
