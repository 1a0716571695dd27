import { type Comparison, testedAmong } from "@goldrun/analysis";
import { perRevision } from "../boards/revision-cache.ts";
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

async function plan(work: Work, task: Task, board: Board): Promise<BoardComparison> {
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
  return built;
}

/** The job that gives a board its intervals, its ranges of ranks and the tests of its pairs. */
export const boardComparison = perRevision(plan, ({ entrants }) => entrants.length);
