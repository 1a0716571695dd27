import { LRUCache } from "lru-cache";
import type { Work } from "../calls/work.ts";
import type { Board, Task } from "../tasks/task.ts";

const MOST_ROWS = 50_000;

/** Keeps what `build` makes of a board's runs until the task or the board has a new revision. It asks no policy. */
export function perRevision<Built extends object>(
  build: (work: Work, task: Task, board: Board) => Promise<Built>,
  rowsOf: (built: Built) => number,
): (work: Work, task: Task, board: Board, revision: string | undefined) => Promise<Built> {
  const kept = new LRUCache<string, Built, () => Promise<Built>>({
    maxSize: MOST_ROWS,
    sizeCalculation: (built) => rowsOf(built) + 10,
    // Readers who come while it is being built wait for that, as a crowd does at a publication.
    fetchMethod: (_key, _stale, { context: buildIt }) => buildIt(),
    ignoreFetchAbort: true,
  });
  return async (work, task, board, revision) => {
    const key = `${task.revision} ${board.id} ${revision}`;
    return kept.get(key) ?? kept.forceFetch(key, { context: () => build(work, task, board) });
  };
}
