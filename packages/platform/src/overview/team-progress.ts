import { and, asc, count, desc, eq, isNotNull, notExists } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { z } from "zod";
import type { Work } from "../calls/work.ts";
import { downloads } from "../downloads/tables.ts";
import { firstError } from "../runs/run-summary.ts";
import { runStatuses, runs } from "../runs/tables.ts";
import { isOnBoards } from "../runs/which-runs.ts";
import type { Task } from "../tasks/task.ts";
import { teamStatuses, teams } from "../teams/tables.ts";

export const teamProgress = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(teamStatuses),
  registeredAt: z.date(),
  downloads: z.array(z.object({ what: z.string(), at: z.date() })).describe("When it first fetched each thing."),
  boards: z
    .array(
      z.object({
        subtask: z.string(),
        phase: z.string(),
        runs: z.record(z.enum(runStatuses), z.number()),
        lastRejection: z
          .object({ runId: z.string(), at: z.date(), message: z.string() })
          .nullable()
          .describe("Null once the team has an accepted run here."),
      }),
    )
    .describe("Those that it has uploaded to."),
});
export type TeamProgress = z.infer<typeof teamProgress>;

/** Every team, in the order of registration. Four queries, however many there are. */
export async function progressOfTeams({ tx }: Work, task: Task): Promise<TeamProgress[]> {
  const ofTeams = and(isOnBoards(task.boards), isNotNull(runs.teamId));
  const { teamId, boardId, status } = runs;
  const accepted = alias(runs, "accepted");
  const hasNoAccepted = notExists(
    tx
      .select({ id: accepted.id })
      .from(accepted)
      .where(and(eq(accepted.teamId, teamId), eq(accepted.boardId, boardId), eq(accepted.status, "accepted"))),
  );
  const [registered, fetched, counted, rejected] = await Promise.all([
    tx.select().from(teams).where(eq(teams.taskId, task.id)).orderBy(asc(teams.createdAt), asc(teams.name)),
    tx
      .select({ teamId: downloads.teamId, what: downloads.what, at: downloads.at })
      .from(downloads)
      .innerJoin(teams, eq(teams.id, downloads.teamId))
      .where(eq(teams.taskId, task.id))
      .orderBy(asc(downloads.at), asc(downloads.what)),
    tx.select({ teamId, boardId, status, runs: count() }).from(runs).where(ofTeams).groupBy(teamId, boardId, status),
    tx
      .selectDistinctOn([teamId, boardId], {
        teamId,
        boardId,
        runId: runs.id,
        at: runs.receivedAt,
        problems: runs.problems,
      })
      .from(runs)
      .where(and(ofTeams, eq(status, "rejected"), hasNoAccepted))
      .orderBy(teamId, boardId, desc(runs.position)),
  ]);

  const progress = new Map<string | null, TeamProgress>(
    registered.map(({ id, name, status, createdAt }) => [
      id,
      { id, name, status, registeredAt: createdAt, downloads: [], boards: [] },
    ]),
  );
  for (const { teamId, what, at } of fetched) progress.get(teamId)?.downloads.push({ what, at });
  for (const { id, subtask, phase } of task.boards) {
    const onBoard = new Map<string | null, TeamProgress["boards"][number]>();
    for (const group of counted.filter((group) => group.boardId === id)) {
      const none = { queued: 0, accepted: 0, rejected: 0, failed: 0, withdrawn: 0 };
      const entry = onBoard.get(group.teamId) ?? { subtask, phase, runs: none, lastRejection: null };
      entry.runs[group.status] = group.runs;
      onBoard.set(group.teamId, entry);
    }
    for (const { teamId, runId, at, problems } of rejected.filter((run) => run.boardId === id)) {
      const entry = onBoard.get(teamId);
      if (entry) entry.lastRejection = { runId, at, message: firstError(problems) ?? "" };
    }
    for (const [teamId, entry] of onBoard) progress.get(teamId)?.boards.push(entry);
  }
  return [...progress.values()];
}
