import { type Client, ok, sha256 } from "./client.ts";

/** What must be the same wherever a board is moved to: its leaderboard, its runs, and the bytes of each. */
export async function contentsOfBoard(organizer: Client, board: string) {
  const { runs } = ok(await organizer.get(`${board}/runs?limit=1000`));
  const hashOf = async (path: string) => sha256((await organizer.get(path)).bytes);
  return {
    runs,
    rows: ok(await organizer.get(`${board}/leaderboard`)).rows,
    files: await Promise.all(runs.map((run: { id: string }) => hashOf(`/runs/${run.id}/file`))),
    gold: await hashOf(`${board}/gold`),
    texts: await hashOf(`${board}/texts`),
  };
}
