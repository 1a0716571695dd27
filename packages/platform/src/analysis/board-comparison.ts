import { type Comparison, testedAmong } from "@goldrun/analysis";
import { LRUCache } from "lru-cache";
import type { Work } from "../calls/work.ts";
import { job } from "../derivations/derivation.ts";
import type { TopicalJob } from "../derivations/turns.ts";
import type { Board, Task } from "../tasks/task.ts";
import { type Contest, compareRuns } from "./compare-runs.ts";
import { type Entrant, entrantsOf } from "./entrants.ts";

const QUICKLY_TESTED = 30;

export interface BoardComparison {
  /** Best first. */
  entrants: Entrant[];
  tested: Set<Entrant>;
  /** None where the board has no runs, or the organizer scores them. */
  job?: TopicalJob<Comparison>;
  /** The intervals alone, where the tests would keep a reader waiting for them. */
  quickJob?: TopicalJob<Comparison>;
}

export function contestOf(entrants: Entrant[], isTested: (entrant: Entrant) => boolean): Contest {
  return {
    uses: entrants.map(({ evaluation }) => evaluation as string),
    runs: entrants.map((entrant) => ({ name: entrant.id, ranked: isTested(entrant) })),
  };
}

const byRevision = new LRUCache<string, BoardComparison>({
  maxSize: 50_000,
  sizeCalculation: ({ entrants }) => entrants.length + 10,
});

/** The job that gives a board its intervals, its ranges of ranks and the tests of its pairs. */
export async function boardComparison(
  work: Work,
  task: Task,
  board: Board,
  revision: string | undefined,
): Promise<BoardComparison> {
  const key = `${task.revision} ${board.id} ${revision}`;
  const cached = byRevision.get(key);
  if (cached) return cached;
  const entrants = await entrantsOf(work, board);
  const tested = testedAmong(entrants);
  const built: BoardComparison = { entrants, tested };
  if (entrants.length > 0 && entrants.every(({ evaluation }) => evaluation)) {
    const contest = contestOf(entrants, (entrant) => tested.has(entrant));
    built.job = { ...job(task.id, compareRuns, contest), topic: `comparison ${board.id}`, supersedes: true };
    if (tested.size > QUICKLY_TESTED) {
      const untested = contestOf(entrants, () => false);
      built.quickJob = { ...job(task.id, compareRuns, untested), topic: `intervals ${board.id}`, supersedes: true };
    }
  }
  byRevision.set(key, built);
  return built;
}
