import { existsSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { type BlobStore, openBlobStore } from "./blobs/index.ts";
import { migrate, requireMigrated } from "./database/migrate.ts";
import { openPool } from "./database/pool.ts";
import { type DatabaseServer, type ErrorListener, realServer } from "./database/server.ts";
import { openSignals, type Signals } from "./database/signals.ts";
import { cutWhenSilent } from "./database/silence.ts";
import { type Queries, queriesOn, type Transact, transactionsOn } from "./database/transactions.ts";
import { makePrivateFolder } from "./disk.ts";
import { embeddedServer } from "./embedded/embedded-server.ts";
import { installedPath } from "./installed-path.ts";
import type { Mailer } from "./mailer.ts";
import type { JobQueue } from "./queue/queue.ts";
import { type Settings, WrongSettings } from "./settings.ts";
import { isUnavailable } from "./unavailable.ts";

export interface Backends {
  db: Queries;
  transaction: Transact;
  pool: pg.Pool;
  signals: Signals;
  blobs: BlobStore;
  queue: JobQueue;
  mailer?: Mailer;
  /** Waits for the jobs and transactions in hand. It may be called again. */
  close(): Promise<void>;
}

const POOL_SIZE = 10;
/** On a server. The embedded database runs one transaction at a time in any case. */
const WRITERS_AT_ONCE = 6;
const QUIET_MS = 10_000;

/** In an outage every connection fails at every attempt, which would flood the log. */
function withoutRepeats(listener?: ErrorListener): ErrorListener {
  const recent = new Set<string>();
  return (error) => {
    const text = String(error);
    if (recent.has(text)) return;
    recent.add(text);
    setTimeout(() => recent.delete(text), QUIET_MS).unref();
    listener?.(error);
  };
}

async function openServer(settings: Settings, onError: ErrorListener): Promise<DatabaseServer> {
  if (settings.databaseUrl) return realServer(settings.databaseUrl);
  return embeddedServer(settings.dataFolder, onError);
}

/** A site starts while its store is down, but not with keys that the store refuses. */
async function prepareStore(blobs: BlobStore, settings: Settings, onError: ErrorListener): Promise<void> {
  await blobs.prepare().catch((error: Error) => {
    if (isUnavailable(error)) return onError(error);
    if (!settings.s3) throw error;
    const hint = "check it, S3_ENDPOINT, AWS_REGION, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
    throw new WrongSettings(`The store refused S3_BUCKET: ${hint}`, { cause: error });
  });
}

/** Opens every back end that the settings name, and brings the database's tables up to date, unless told `asItIs`. */
export async function openBackends(
  settings: Settings,
  options: { onError?: ErrorListener; asItIs?: boolean } = {},
): Promise<Backends> {
  if (options.asItIs && !settings.databaseUrl && !existsSync(join(settings.dataFolder, "database"))) {
    throw new WrongSettings(`There is no site in ${settings.dataFolder}. Check --data or GOLDRUN_DATA.`);
  }
  const onError = withoutRepeats(options.onError);
  const closers: (() => Promise<void>)[] = [];
  async function closeAll(): Promise<void> {
    for (const close of closers.toReversed()) await close().catch(onError);
  }

  try {
    await makePrivateFolder(settings.dataFolder);
    await chmod(settings.dataFolder, 0o700);
    // BullMQ is slow to load, so it loads while the embedded database starts in its thread.
    const [server, { openQueue }] = await Promise.all([openServer(settings, onError), import("./queue/queue.ts")]);
    closers.push(server.close);

    const pool = openPool(server.connection(), POOL_SIZE, onError);
    closers.push(() => pool.end());
    if (settings.databaseUrl) cutWhenSilent(pool, server.connection());
    await (options.asItIs ? requireMigrated(pool) : migrate(pool, installedPath("migrations")));

    const signals = openSignals(server.connection(), onError);
    closers.push(signals.close);
    const queue = await openQueue(settings, server, onError);
    closers.push(queue.close);
    const blobs = await openBlobStore(settings);
    await prepareStore(blobs, settings, onError);
    const { smtpUrl, mailFrom } = settings;
    const mailer = smtpUrl ? (await import("./mailer.ts")).openMailer(smtpUrl, mailFrom) : undefined;

    let closing: Promise<void> | undefined;
    const db = queriesOn(pool);
    const transaction = transactionsOn(pool, settings.databaseUrl ? WRITERS_AT_ONCE : 1);
    return { db, transaction, pool, signals, blobs, queue, mailer, close: () => (closing ??= closeAll()) };
  } catch (error) {
    await closeAll();
    throw error;
  }
}
