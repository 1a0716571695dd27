import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { mustAgreeTo } from "../access/policy.ts";
import { accounts } from "../accounts/tables.ts";
import type { Work } from "../calls/work.ts";
import { runs } from "../runs/tables.ts";
import type { Task } from "../tasks/task.ts";
import { acceptances, participants, sectors, teamStatuses, teams } from "./tables.ts";

export const personView = z.object({ id: z.string(), name: z.string(), email: z.string(), joinedAt: z.date() });

/** For the team itself and the task's organizers. */
export const teamView = z.object({
  id: z.string(),
  name: z.string(),
  affiliation: z.string(),
  country: z.string(),
  sector: z.enum(sectors).nullable(),
  paper: z.string().nullable(),
  answers: z.record(z.string(), z.string()).describe("By the question's text."),
  status: z.enum(teamStatuses),
  reason: z.string().nullable().describe("Why it was removed or disqualified."),
  createdAt: z.date(),
  hasRuns: z.boolean(),
  members: z.array(personView),
  mustAgree: z.boolean().describe("It has yet to accept the current version of the data agreement."),
  acceptances: z.array(z.object({ version: z.string(), name: z.string(), email: z.string(), at: z.date() })),
});
export type TeamView = z.output<typeof teamView>;

/** Those who have not left, in the order in which they joined. */
export function peopleIn(
  { tx }: Work,
  task: Task,
  which?: SQL,
): Promise<(z.input<typeof personView> & { teamId: string | null })[]> {
  const { teamId, joinedAt } = participants;
  return tx
    .select({ id: accounts.id, name: accounts.name, email: accounts.email, joinedAt, teamId })
    .from(participants)
    .innerJoin(accounts, eq(accounts.id, participants.accountId))
    .where(and(eq(participants.taskId, task.id), isNull(participants.leftAt), which))
    .orderBy(joinedAt, accounts.email);
}

/** In the order in which they registered. With no id, all of the task's teams. */
export async function viewTeams(work: Work, task: Task, id?: string): Promise<TeamView[]> {
  const which = and(eq(teams.taskId, task.id), id ? eq(teams.id, id) : undefined);
  const hasRuns = sql<boolean>`exists (select from ${runs} run where run.team_id = ${teams}.id)`;
  const rows = await work.tx
    .select({ team: teams, hasRuns })
    .from(teams)
    .where(which)
    .orderBy(teams.createdAt, teams.name);
  const views = new Map<string | null, TeamView>();
  for (const { team, hasRuns } of rows) {
    const mustAgree = mustAgreeTo(task, team);
    views.set(team.id, { ...team, hasRuns, mustAgree, members: [], acceptances: [] });
  }
  for (const person of await peopleIn(work, task, id ? eq(participants.teamId, id) : undefined)) {
    views.get(person.teamId)?.members.push(person);
  }
  const accepted = await work.tx
    .select({ acceptance: acceptances })
    .from(acceptances)
    .innerJoin(teams, eq(teams.id, acceptances.teamId))
    .where(which)
    .orderBy(acceptances.at);
  for (const { acceptance } of accepted) views.get(acceptance.teamId)?.acceptances.push(acceptance);
  return [...views.values()];
}

export async function viewTeam(work: Work, task: Task, id: string): Promise<TeamView> {
  return (await viewTeams(work, task, id))[0] as TeamView;
}
