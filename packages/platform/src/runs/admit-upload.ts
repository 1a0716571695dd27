import { and, eq, sql, sum } from "drizzle-orm";
import type { Standing } from "../access/standing.ts";
import { frequentRead } from "../calls/frequent-read.ts";
import { countTry } from "../calls/rate-limit.ts";
import { Refusal } from "../calls/refusal.ts";
import type { Call } from "../calls/use-case.ts";
import { inMegabytes } from "../files/store-file.ts";
import { files } from "../files/tables.ts";
import { awaitsRelease } from "../schedule/leaks.ts";
import { NEVER, spell } from "../schedule/moment.ts";
import { momentOf, phaseState } from "../schedule/state.ts";
import type { Board } from "../tasks/task.ts";

/** Until then a board takes neither runs nor checks. */
export function whyNotOpened({ task, now }: Standing, board: Board): string | undefined {
  const { phase } = board;
  if (phaseState(task.schedule, phase, now).opened) {
    if (!awaitsRelease(board, task.schedule, task.boards, now)) return undefined;
    return `The phase "${phase}" takes runs once an earlier phase has released its gold.`;
  }
  const opens = momentOf(task.schedule, phase, "opens");
  return `The phase "${phase}" ${opens === NEVER || opens <= now ? "has not opened yet" : `opens at ${spell(opens)}`}.`;
}

export function requireOpened(standing: Standing, board: Board): void {
  const reason = whyNotOpened(standing, board);
  if (reason) throw new Refusal(409, "not-open", reason);
}

const storedBy = frequentRead((queries) =>
  queries
    .select({ bytes: sum(files.size).mapWith(Number) })
    .from(files)
    .where(and(eq(files.taskId, sql.placeholder("taskId")), eq(files.owner, sql.placeholder("teamId")))),
);

/** `more` is how far over its limit a team may be: see `admitUpload`. */
export async function requireRoom(call: Call, taskId: string, teamId: string, more = 0): Promise<void> {
  const { teamBytes } = call.context.settings.limits;
  const [stored] = await storedBy(call, { taskId, teamId });
  if ((stored?.bytes ?? 0) <= teamBytes + more) return;
  const advice = "Files that were only checked go after a day, and an administrator can raise the limit.";
  throw new Refusal(413, "too-large", `A team may store ${inMegabytes(teamBytes)}. ${advice}`);
}

/**
 * The limits that can be judged before a byte is read. The file may be one that the team has sent before, which is
 * always answered, so a full team is turned away here only once it is a whole upload over.
 */
export async function admitUpload(
  call: Call,
  taskId: string,
  teamId: string,
): Promise<{ taskId: string; owner: string }> {
  const { uploadsPerMinute: most, uploadBytes } = call.context.settings.limits;
  await countTry(call.context, {
    key: `uploads ${teamId}`,
    most,
    seconds: 60,
    name: `${most} uploads and checks a minute`,
  });
  await requireRoom(call, taskId, teamId, uploadBytes);
  return { taskId, owner: teamId };
}
