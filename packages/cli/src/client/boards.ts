import { plainText } from "@goldrun/analysis/tables";
import { nearestName } from "../nearest-name.ts";
import { WrongCall } from "../wrong-call.ts";
import { isRefusal, route, type SiteClient, SiteRefusal } from "./site-client.ts";
import type { RunView, TaskView, View } from "./views.ts";

export interface BoardName {
  task: string;
  subtask: string;
  phase?: string;
}

export function boardRoute(
  { task, subtask, phase }: BoardName,
  last: string,
  query: Record<string, string | number | undefined> = {},
): string {
  return route("/tasks", task, "subtasks", subtask, last, { phase, ...query });
}

export async function findTask(site: SiteClient, slug: string): Promise<TaskView> {
  try {
    return await site.get(route("/tasks", slug));
  } catch (error) {
    if (!isRefusal(error, "not-found")) throw error;
    const { tasks } = await site.get<View<"listTasks">>("/tasks");
    const slugs = tasks.map((task) => task.slug);
    throw new SiteRefusal(error.problem, ` ${nearestName(slug, slugs)}`);
  }
}

/** `named` if it is among `known`; with no name, the only one there is. */
export function chooseName(what: string, named: string | undefined, known: string[]): string {
  const chosen = named ?? (known.length === 1 ? known[0] : undefined);
  if (chosen !== undefined && known.includes(chosen)) return chosen;
  const fault = named === undefined ? `Which ${what}?` : `There is no ${what} "${named}" here.`;
  throw new WrongCall(plainText(`${fault} ${nearestName(named ?? "?".repeat(60), known)}`));
}

/** The boards that `TASK` or `TASK/SUBTASK` names, in every phase or in one. */
export async function findBoards(
  site: SiteClient,
  target: string,
  phase?: string,
): Promise<{ task: TaskView; boards: Required<BoardName>[] }> {
  const [slug = "", ...rest] = target.replace(/\/$/, "").split("/");
  const task = await findTask(site, slug);
  let boards = task.phases.flatMap(({ name, boards }) =>
    boards.map(({ subtask }) => ({ task: task.slug, subtask, phase: name })),
  );
  for (const [key, what, named] of [
    ["subtask", "sub-task", rest.length > 0 ? rest.join("/") : undefined],
    ["phase", "phase", phase],
  ] as const) {
    if (named === undefined) continue;
    chooseName(what, named, [...new Set(boards.map((board) => board[key]))]);
    boards = boards.filter((board) => board[key] === named);
  }
  return { task, boards };
}

/** One sub-task, whose name may be left out where there is no other. With no `phase` the site chooses one. */
export async function findBoard(
  site: SiteClient,
  target: string,
  phase?: string,
): Promise<{ task: TaskView; board: BoardName }> {
  const { task, boards } = await findBoards(site, target, phase);
  const only = chooseName("sub-task", undefined, [...new Set(boards.map(({ subtask }) => `${task.slug}/${subtask}`))]);
  return { task, board: { task: task.slug, subtask: only.slice(task.slug.length + 1), phase } };
}

/** Every page of a board's runs. */
export async function runsOf(
  site: SiteClient,
  board: BoardName,
  query: { team?: string; status?: RunView["status"]; kind?: RunView["kind"] } = {},
): Promise<Omit<View<"listRuns">, "nextCursor" | "nextUpload">> {
  const runs: RunView[] = [];
  for (let cursor: string | undefined; ; ) {
    const page = await site.get<View<"listRuns">>(boardRoute(board, "runs", { ...query, limit: 1000, cursor }));
    runs.push(...page.runs);
    if (!page.nextCursor) return { runs, slots: page.slots };
    cursor = page.nextCursor;
  }
}
