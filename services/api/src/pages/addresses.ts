export interface BoardPlace {
  task: string;
  subtask: string;
  phase: string;
}

export type Query = Record<string, string | number | undefined>;

/** Leaves out the parameters that have no value. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given as [string, string][])}` : path;
}

const inTask = (task: string, rest = ""): string => `/tasks/${encodeURIComponent(task)}${rest}`;

/** An address under one board, such as `onBoard(place, "/leaderboard")`. */
export function onBoard({ task, subtask, phase }: BoardPlace, rest: string, query: Query = {}): string {
  return withQuery(inTask(task, `/subtasks/${encodeURIComponent(subtask)}${rest}`), { phase, ...query });
}

/** The addresses that one part of the site gives of another. */
export const to = {
  signIn: (next?: string): string => withQuery("/sign-in", { next: next === "/" ? undefined : next }),
  signUp: (next?: string): string => withQuery("/sign-up", { next: next === "/" ? undefined : next }),
  signOut: "/sign-out",
  account: "/account",
  tokens: "/account/tokens",
  administration: "/admin",
  newTask: "/new-task",
  api: "/api",
  task: (task: string): string => inTask(task),
  data: (task: string): string => inTask(task, "/data"),
  register: (task: string): string => inTask(task, "/register"),
  team: (task: string): string => inTask(task, "/team"),
  runs: (task: string): string => inTask(task, "/runs"),
  leaderboards: (task: string, query: Query = {}): string => withQuery(inTask(task, "/leaderboards"), query),
  manage: (task: string, rest = ""): string => inTask(task, `/manage${rest}`),
  upload: (place: BoardPlace, query?: Query): string => onBoard(place, "/upload", query),
  leaderboard: (place: BoardPlace, query?: Query): string => onBoard(place, "/leaderboard", query),
  run: (id: string, rest = ""): string => `/runs/${id}${rest}`,
  /** For a browser, the download that REST has at this path. */
  download: (restPath: string): string => `/download${restPath}`,
};
