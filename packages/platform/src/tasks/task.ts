import { eq, type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { type BoardReferences, guarded } from "../boards/reference.ts";
import { boards } from "../boards/tables.ts";
import type { Work } from "../calls/work.ts";
import type { GuardedBoard } from "../schedule/leaks.ts";
import { type MomentName, NEVER } from "../schedule/moment.ts";
import { plannedTimes, type Schedule } from "../schedule/state.ts";
import { extensions, moments } from "../schedule/tables.ts";
import { blobAt } from "./named-files.ts";
import { tasks } from "./tables.ts";
import type { TaskDocument, TaskSource } from "./task-file.ts";

export interface Board extends BoardReferences, GuardedBoard {
  id: string;
  taskId: string;
  corrections: string[];
}

/** A task at one revision: its document, boards and schedule. It is shared between requests, so never change one. */
export interface Task extends TaskSource {
  id: string;
  slug: string;
  revision: string;
  draft: boolean;
  description: string | null;
  agreement: { version: string; text: string } | null;
  /** In the document's order. */
  boards: Board[];
  schedule: Schedule;
}

export function boardsIn(document: TaskDocument): { phase: string; subtask: string }[] {
  return Object.entries(document.phases).flatMap(([phase, { gold }]) =>
    Object.keys(document.subtasks).flatMap((subtask) => (Object.hasOwn(gold, subtask) ? { phase, subtask } : [])),
  );
}

export function boardWithId(task: Task, id: string): Board {
  const board = task.boards.find((known) => known.id === id);
  if (!board) throw new Error(`The task has no board ${id}`);
  return board;
}

type BoardRow = Omit<typeof boards.$inferSelect, "sharesGoldWith"> & { shares_gold_with: string[] };

/** One statement, so that all the parts are of the revision that it gives. */
async function readTask({ tx }: Work, id: string): Promise<Task> {
  const rowsOf = <Row>(table: typeof boards | typeof moments | typeof extensions): SQL<Row[]> =>
    sql`(select coalesce(json_agg(part), '[]') from ${table} part where part.task_id = ${id})`;
  const [found] = await tx
    .select({
      row: tasks,
      boards: rowsOf<BoardRow>(boards),
      moments: rowsOf<{ phase: string; name: MomentName; at: string }>(moments),
      extensions: rowsOf<{ phase: string; team_id: string; closes: string }>(extensions),
    })
    .from(tasks)
    .where(eq(tasks.id, id));
  if (!found) throw new Error(`There is no task ${id}`);

  const { source, slug, revision, draft, description, agreement, pausedAt } = found.row;
  const { document } = source;
  const done: Schedule["done"] = {};
  for (const { phase, name, at } of found.moments) done[phase] = { ...done[phase], [name]: Date.parse(at) };
  return {
    ...source,
    id,
    slug,
    revision,
    draft,
    description,
    agreement: document.agreement
      ? { version: blobAt(source, document.agreement).sha256, text: agreement ?? "" }
      : null,
    boards: boardsIn(document).map(({ phase, subtask }) => {
      const row = found.boards.find((board) => board.phase === phase && board.subtask === subtask) as BoardRow;
      const board = {
        subtask,
        phase,
        reference: row.reference,
        staged: row.staged,
        sharesGoldWith: row.shares_gold_with,
      };
      return { ...board, ...guarded(source, board), id: row.id, taskId: id, corrections: row.corrections };
    }),
    schedule: {
      planned: plannedTimes(document),
      done,
      extensions: found.extensions.map(({ phase, team_id, closes }) => ({
        phase,
        teamId: team_id,
        closes: Date.parse(closes),
      })),
      pausedAt: pausedAt?.getTime() ?? NEVER,
    },
  };
}

/** By id, each task's revision that was read last. The front page and the chores go through them all. */
const lastRead = new LRUCache<string, Task>({ max: 20_000 });

/** Only for a transaction that has not changed the task yet: its changes would be cached under the old revision. */
export async function taskAt(work: Work, id: string, revision: string): Promise<Task> {
  const cached = lastRead.get(id);
  if (cached?.revision === revision) return cached;
  const task = await readTask(work, id);
  lastRead.set(id, task);
  return task;
}

/** As this transaction sees it, with any change that it has made. */
export async function currentTask(work: Work, id: string): Promise<Task> {
  if (work.lock?.mode === "exclusive") return readTask(work, id);
  const [row] = await work.tx.select({ revision: tasks.revision }).from(tasks).where(eq(tasks.id, id));
  return taskAt(work, id, row?.revision ?? "");
}
