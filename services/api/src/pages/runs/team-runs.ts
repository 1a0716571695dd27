import { useCases } from "@goldrun/platform";
import type { BoardPlace } from "../addresses.ts";
import type { Visit } from "../framework/visit.ts";
import type { RunView, View } from "../views.ts";

type Listed = View<"listRuns">;
export type NextUpload = NonNullable<Listed["nextUpload"]>;
export type TeamRuns = { runs: RunView[]; slots: NonNullable<Listed["slots"]>; nextUpload: NextUpload };

export const isLive = ({ status }: Pick<RunView, "status">): boolean => status !== "rejected" && status !== "withdrawn";

/** All of the runs of the visitor's team on a board, however many pages they take. */
export async function teamRunsOn(visit: Visit, place: BoardPlace, cursor?: string): Promise<TeamRuns> {
  const { nextCursor, ...first } = await visit.call(useCases.listRuns, { ...place, cursor, limit: 1000 });
  if (!nextCursor) return first as TeamRuns;
  const rest = await teamRunsOn(visit, place, nextCursor);
  return { ...rest, runs: [...first.runs, ...rest.runs] };
}
