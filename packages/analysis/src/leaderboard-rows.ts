interface Row {
  kind: "run" | "baseline";
  official: boolean;
}

/** A run that an official board shows without ranking it. An unofficial board ranks every run, so it stars none. */
export const isStarredOn = (board: { official: boolean }, row: Row): boolean =>
  board.official && row.kind === "run" && !row.official;

export const isRankedOn = (board: { official: boolean }, row: Row): boolean =>
  row.kind === "run" && !isStarredOn(board, row);

/** How a site's leaderboard sets the row apart, in a table or a figure. */
export function markOn(board: { official: boolean }, row: Row): "baseline" | "unofficial" | undefined {
  if (row.kind === "baseline") return "baseline";
  return isStarredOn(board, row) ? "unofficial" : undefined;
}
