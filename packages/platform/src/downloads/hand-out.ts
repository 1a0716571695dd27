import { eq } from "drizzle-orm";
import type { Standing } from "../access/standing.ts";
import { Download } from "../calls/download.ts";
import type { Call } from "../calls/use-case.ts";
import type { NamedBlob } from "../files/store-file.ts";
import type { Task } from "../tasks/task.ts";
import { teams } from "../teams/tables.ts";
import { downloads, handedOut } from "./tables.ts";

/** Notes, for the organizers' overview, that the team has fetched `what`. */
export async function handOut(call: Call, { team }: Standing, what: string, file: NamedBlob): Promise<Download> {
  if (team) await call.tx.insert(downloads).values({ teamId: team.id, what, at: call.now }).onConflictDoNothing();
  return Download.ofBlob(call.context, file);
}

/** For files that have reached a team or the public as they were given. */
export async function rememberHandedOut({ tx }: Call, task: Task, files: NamedBlob[]): Promise<void> {
  const rows = files.map(({ name, sha256 }) => ({ taskId: task.id, name, sha256 }));
  if (rows.length > 0) await tx.insert(handedOut).values(rows).onConflictDoNothing();
}

export function filesHandedOut({ tx }: Call, task: Task): Promise<NamedBlob[]> {
  const { name, sha256, taskId } = handedOut;
  return tx.select({ name, sha256 }).from(handedOut).where(eq(taskId, task.id)).orderBy(name, sha256);
}

export async function fetchedByTeams({ tx }: Call, task: Task): Promise<Set<string>> {
  const rows = await tx
    .selectDistinct({ what: downloads.what })
    .from(downloads)
    .innerJoin(teams, eq(teams.id, downloads.teamId))
    .where(eq(teams.taskId, task.id));
  return new Set(rows.map(({ what }) => what));
}
