import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate as applyMigrations } from "drizzle-orm/node-postgres/migrator";
import type pg from "pg";
import { installedPath } from "../installed-path.ts";
import { WrongSettings } from "../settings.ts";

export type Migration = Pick<MigrationMeta, "sql" | "folderMillis">;

/** This version's, oldest first. */
export function migrations(): Migration[] {
  return readMigrationFiles({ migrationsFolder: installedPath("migrations") });
}

class DatabaseTooNew extends Error {
  override name = "DatabaseTooNew";
  constructor() {
    super("This database was written by a newer version of goldrun. Upgrade goldrun, or restore a backup.");
  }
}

/** Drizzle tells migrations apart by the time at which each was generated. */
async function appliedMigrations(client: pg.PoolClient | pg.Pool): Promise<number[]> {
  const ledger = await client.query("select to_regclass('drizzle.__drizzle_migrations') as name");
  if (ledger.rows[0].name === null) return [];
  const { rows } = await client.query<{ created_at: string }>("select created_at from drizzle.__drizzle_migrations");
  return rows.map((row) => Number(row.created_at));
}

/** Applies the missing migrations, all or none, and once however many processes start together. */
export async function migrate(pool: pg.Pool, migrationsFolder: string): Promise<void> {
  const known = readMigrationFiles({ migrationsFolder }).map((migration) => migration.folderMillis);
  const client = await pool.connect();
  try {
    // Drizzle takes no lock. Its `begin` does nothing inside this transaction, and its `commit` frees the lock.
    await client.query("begin");
    await client.query("select pg_advisory_xact_lock(hashtext('goldrun:migrate'))");
    const applied = await appliedMigrations(client);
    if (applied.some((time) => !known.includes(time))) throw new DatabaseTooNew();
    if (applied.length === known.length) await client.query("commit");
    else await applyMigrations(drizzle(client), { migrationsFolder });
    client.release();
  } catch (error) {
    client.release(true);
    throw error;
  }
}

/** For a command that only reads, and must neither make a site nor upgrade one under its running processes. */
export async function requireMigrated(pool: pg.Pool): Promise<void> {
  const known = migrations().map((migration) => migration.folderMillis);
  const applied = await appliedMigrations(pool);
  if (applied.some((time) => !known.includes(time))) throw new DatabaseTooNew();
  if (applied.length === 0) throw new WrongSettings("This database holds no site. Check DATABASE_URL.");
  if (applied.length < known.length) {
    throw new WrongSettings(
      "This site is from an older version of goldrun. Use that version, or start the site first.",
    );
  }
}
