import { and, eq, sql } from "drizzle-orm";
import { isUuid } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import type { Task } from "../tasks/task.ts";
import { type Team, teams } from "./tables.ts";

/** By its id or its name. */
export async function findTeam({ tx }: Work, task: Task, which: string): Promise<Team> {
  const named = isUuid(which) ? eq(teams.id, which) : sql`lower(${teams.name}) = lower(${which})`;
  const [team] = await tx
    .select()
    .from(teams)
    .where(and(eq(teams.taskId, task.id), named));
  if (!team) throw notFound(`team "${which}" in this task`);
  return team;
}
