import { useCases } from "@goldrun/platform";
import type { BoardPlace } from "../addresses.ts";
import type { Visit } from "../framework/visit.ts";
import type { TeamRuns } from "./board-slots.tsx";

/** All of the visitor's team's runs on a board, however many pages they take. */
export async function teamRunsOn(
  visit: Visit,
  { task, subtask, phase }: BoardPlace,
  cursor?: string,
): Promise<TeamRuns> {
  const first = await visit.call(useCases.listRuns, { task, subtask, phase, cursor, limit: 1000 });
  if (!first.nextCursor) return first;
  const rest = await teamRunsOn(visit, { task, subtask, phase }, first.nextCursor);
  return { ...rest, runs: [...first.runs, ...rest.runs] };
}
