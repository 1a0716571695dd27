import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { PGlite } from "@electric-sql/pglite";
import { makePrivateFolder, syncToDisk } from "../disk.ts";
import { installedPath } from "../installed-path.ts";
import { DurableFolder } from "./durable-folder.ts";

const PARAMETERS = [
  // The default, `fdatasync`, is another call that Emscripten only pretends to make.
  "wal_sync_method=fsync",
  // An ordinary error goes to its client. Only the end of the session is logged.
  "log_min_messages=fatal",
  "shared_buffers=64MB",
];

/** How PGlite's main loop unwinds after an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

/** PGlite swallows any other exception too, such as a stack overflow, and goes on in a state that nobody knows. */
function reportCrashes({ Module }: PGlite, onFatal: (line: string) => void): void {
  const runOnce = Module._PostgresMainLoopOnce;
  Module._PostgresMainLoopOnce = () => {
    try {
      runOnce();
    } catch (error) {
      if ((error as { status?: number }).status !== SQL_ERROR_STATUS) onFatal(String(error));
      throw error;
    }
  };
}

async function start(folder: string, onFatal: (line: string) => void, loadDataDir?: Blob): Promise<PGlite> {
  const database = await PGlite.create({
    fs: new DurableFolder(folder),
    loadDataDir,
    // `-F` turns syncing off.
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...PARAMETERS.flatMap((parameter) => ["-c", parameter]),
    ],
    onStderr(line) {
      const [reason] = /\b(?:FATAL|PANIC):.*/.exec(line) ?? [];
      if (reason) onFatal(reason);
      return false;
    },
  });
  reportCrashes(database, onFatal);
  return database;
}

/** Starts the database in a folder. A new one is unpacked from the build's empty database, which saves `initdb`. */
export async function boot(folder: string, onFatal: (line: string) => void): Promise<PGlite> {
  const unfinished = `${folder}.unfinished`;
  if (existsSync(folder) && !existsSync(unfinished)) return start(folder, onFatal);

  // The mark is there until every file is on disk, so that a first start that was killed begins again.
  await writeFile(unfinished, "");
  await syncToDisk(dirname(folder));
  await rm(folder, { recursive: true, force: true });
  await makePrivateFolder(folder);
  const database = await start(folder, onFatal, new Blob([await readFile(installedPath("dist/empty-database.tgz"))]));
  const names = ["", ...(await readdir(folder, { recursive: true }))];
  await Readable.from(names)
    .map((name) => syncToDisk(join(folder, name)), { concurrency: 16 })
    .toArray();
  await rm(unfinished);
  await syncToDisk(dirname(folder));
  return database;
}
