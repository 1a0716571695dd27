import { isSampled, type Pooled, teamOf } from "@goldrun/analysis";
import type { OnBoard } from "../access/rules.ts";
import type { Context } from "../context.ts";
import { job } from "../derivations/derivation.ts";
import type { TopicalJob } from "../derivations/turns.ts";
import { analysedFiles } from "./analysed-files.ts";
import { type Entrant, inOrderReceived } from "./entrants.ts";
import { poolRuns, type Voters } from "./pool-runs.ts";

/** The official runs that are not left out. */
export function votersAmong(context: Context, { board }: OnBoard, entrants: Entrant[]): Voters {
  const runs = inOrderReceived(entrants.filter(isSampled)).map((run) => ({ team: teamOf(run), file: run.file }));
  return { ...analysedFiles(context, board), runs };
}

export function poolingJob(context: Context, grant: OnBoard, entrants: Entrant[]): TopicalJob<Pooled> {
  const pooling = job(grant.task.id, poolRuns, votersAmong(context, grant, entrants));
  return { ...pooling, topic: `pool ${grant.board.id}`, supersedes: true };
}
