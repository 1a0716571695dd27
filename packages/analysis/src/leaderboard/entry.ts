/** A run as any leaderboard lists it: the site's, the command's or the report's. */
export interface Entry {
  name: string;
  /** Null for a baseline. */
  team: string | null;
  /** A team's run that is shown, and not ranked. */
  starred: boolean;
  /** Left out of statistics, tests, voting and errors across teams. It keeps its rank. */
  leftOut?: boolean;
}

/** An official board stars a team's run that did not come on time. An unofficial board ranks every run. */
export function entriesOn<Run extends Pick<Entry, "team"> & { timing: string }>(
  { official }: { official: boolean },
  runs: Run[],
): (Run & Pick<Entry, "starred">)[] {
  return runs.map((run) => ({ ...run, starred: official && run.team !== null && run.timing !== "on-time" }));
}

export const isRanked = (run: Entry): boolean => run.team !== null && !run.starred;
export const isSampled = (run: Entry): boolean => isRanked(run) && !run.leftOut;
export const teamOf = (run: Pick<Entry, "team">): string => run.team ?? "Baseline";

/** A run's name where no column gives its team. */
export function fullName(run: Pick<Entry, "team" | "name">): string {
  return run.name.startsWith(teamOf(run)) ? run.name : `${teamOf(run)}: ${run.name}`;
}

/** How a table or a figure sets the run apart. */
export function markOf(run: Entry, ownTeam?: string): "baseline" | "unofficial" | "own" | undefined {
  if (run.team === null) return "baseline";
  if (run.starred) return "unofficial";
  return run.team === ownTeam ? "own" : undefined;
}
