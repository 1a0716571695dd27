import type { Bridge } from "./bridge.ts";

const EVERY_MS = 30_000;

/** Autovacuum's usual thresholds. PGlite keeps the counts, but has no process that acts on them. */
const TABLES_DUE = `
  select relid::regclass::text from pg_stat_all_tables
  where schemaname <> 'pg_toast' and relname <> 'pg_statistic'
    and (n_dead_tup > 50 + 0.2 * n_live_tup or n_mod_since_analyze > 50 + 0.1 * n_live_tup)`;

/** Does the work of a real server's background processes, a table at a time so that clients get turns between. */
export async function upkeep(bridge: Bridge): Promise<void> {
  await bridge.ask("select pg_stat_force_next_flush()");
  for (const table of await bridge.ask(TABLES_DUE)) await bridge.ask(`vacuum (analyze) ${table}`);
  // This bounds both the log on disk and the time that recovery takes after a kill.
  const behind = await bridge.ask("select 1 from pg_control_checkpoint() where pg_current_wal_lsn() - redo_lsn > 1e6");
  if (behind.length > 0) await bridge.ask("checkpoint");
}

/** Returns the function that stops it. */
export function keepUp(bridge: Bridge, onError: (error: Error) => void): () => void {
  let stopped = false;
  const timer = setTimeout(async () => {
    await upkeep(bridge).catch(onError);
    if (!stopped) timer.refresh();
  }, EVERY_MS);
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
