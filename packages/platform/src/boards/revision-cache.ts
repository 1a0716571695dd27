import { LRUCache } from "lru-cache";
import type { Work } from "../calls/work.ts";
import type { Board, Task } from "../tasks/task.ts";

const MOST_ROWS = 50_000;

/** Keeps what `build` makes of a board's runs until the task or the board has a new revision. It asks no policy. */
export function perRevision<Built extends object>(
  build: (work: Work, task: Task, board: Board) => Promise<Built>,
  rowsOf: (built: Built) => number,
): (work: Work, task: Task, board: Board, revision: string | undefined) => Promise<Built> {
  const kept = new LRUCache<string, Built>({ maxSize: MOST_ROWS, sizeCalculation: (built) => rowsOf(built) + 10 });
  return async (work, task, board, revision) => {
    const key = `${task.revision} ${board.id} ${revision}`;
    const cached = kept.get(key);
    if (cached) return cached;
    const built = await build(work, task, board);
    kept.set(key, built);
    return built;
  };
}
