import type { Standing } from "../access/standing.ts";
import { Download } from "../calls/download.ts";
import type { Call } from "../calls/use-case.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { downloads } from "./tables.ts";

/** Notes, for the organizers' overview, that the team has fetched `what`. */
export async function handOut(call: Call, { team }: Standing, what: string, file: NamedBlob): Promise<Download> {
  if (team) await call.tx.insert(downloads).values({ teamId: team.id, what, at: call.now }).onConflictDoNothing();
  return Download.ofBlob(call.context, file);
}
