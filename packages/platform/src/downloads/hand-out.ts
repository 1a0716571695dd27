import { eq } from "drizzle-orm";
import type { Standing } from "../access/standing.ts";
import { Download } from "../calls/download.ts";
import type { Call } from "../calls/use-case.ts";
import type { NamedBlob } from "../files/store-file.ts";
import type { Task } from "../tasks/task.ts";
import { teams } from "../teams/tables.ts";
import { downloads } from "./tables.ts";

/** Notes, for the organizers' overview, that the team has fetched `what`. */
export async function handOut(call: Call, { team }: Standing, what: string, file: NamedBlob): Promise<Download> {
  if (team) await call.tx.insert(downloads).values({ teamId: team.id, what, at: call.now }).onConflictDoNothing();
  return Download.ofBlob(call.context, file);
}

export async function fetchedByTeams({ tx }: Call, task: Task): Promise<Set<string>> {
  const rows = await tx
    .selectDistinct({ what: downloads.what })
    .from(downloads)
    .innerJoin(teams, eq(teams.id, downloads.teamId))
    .where(eq(teams.taskId, task.id));
  return new Set(rows.map(({ what }) => what));
}
