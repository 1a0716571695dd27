import pg from "pg";
import { Unavailable } from "../unavailable.ts";

const SUSPECT_MS = 3000;

/** A refusal, such as too many clients, is an answer too. */
async function answers(config: pg.ClientConfig): Promise<boolean> {
  const probe = new pg.Client(config).on("error", () => {});
  try {
    await probe.connect();
    return true;
  } catch (error) {
    return error instanceof pg.DatabaseError;
  } finally {
    void probe.end();
  }
}

/**
 * Fails the queries sent to a server that has dropped off the network, for which TCP would wait a quarter of an hour.
 * A query's own timeout could not tell that from a long query, so a new connection is tried instead.
 */
export function cutWhenSilent(pool: pg.Pool, config: pg.ClientConfig): void {
  const timers = new Map<pg.PoolClient, NodeJS.Timeout>();
  let probing: Promise<boolean> | undefined;

  pool.on("acquire", (client) => {
    const timer = setTimeout(async () => {
      probing ??= answers(config).finally(() => {
        probing = undefined;
      });
      const alive = await probing;
      if (timers.get(client) !== timer) return;
      if (alive) timer.refresh();
      else client.connection.stream.destroy(new Unavailable("The database has stopped answering."));
    }, SUSPECT_MS);
    timers.set(client, timer.unref());
  });
  pool.on("release", (_error, client) => {
    clearTimeout(timers.get(client));
    timers.delete(client);
  });
}
