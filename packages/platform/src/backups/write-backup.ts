import type { FileHandle } from "node:fs/promises";
import { BlobDamaged, BlobMissing, migrations, openScratchFile } from "@goldrun/backends";
import { sql } from "drizzle-orm";
import type { Context, Queries } from "../context.ts";
import { holdBlobs } from "../files/holds.ts";
import { neededBlobs } from "../files/needed-blobs.ts";
import { files } from "../files/tables.ts";
import { faultOf } from "../files/verify-blobs.ts";
import { tasks } from "../tasks/tables.ts";
import { type Entry, entryOf, rangeOf, writeArchive } from "./archive.ts";
import { batchName, blobName, FORMAT_VERSION, lostEntry, type Manifest, manifestEntry } from "./format.ts";
import { type HeldTable, heldTables } from "./holdings.ts";

const ROWS_A_FETCH = 250;
const BATCH_CHARACTERS = 4_000_000;
const IN_MEMORY_BYTES = 8_000_000;

interface Snapshot {
  batches: Entry[];
  blobs: { sha256: string; size: number }[];
  needed: Set<string>;
}

/** Postgres writes each row's JSON, so this process only joins text. */
async function* batchesOf(tx: Queries, { table, columns, where }: HeldTable): AsyncGenerator<string> {
  const cells = sql.join(
    columns.map(({ column }) => sql`${column}::text`),
    sql`, `,
  );
  await tx.execute(
    sql`declare backup cursor for select to_json(array[${cells}])::text as row from ${table} where ${where}`,
  );
  const names = JSON.stringify(columns.map(({ name }) => name));
  const batchOf = (rows: string[]): string => `{"columns":${names},"rows":[\n${rows.join(",\n")}]}\n`;
  let held: string[] = [];
  let characters = 0;
  for (let more = true; more; ) {
    const { rows } = await tx.execute<{ row: string }>(sql.raw(`fetch ${ROWS_A_FETCH} from backup`));
    more = rows.length === ROWS_A_FETCH;
    for (const { row } of rows) {
      held.push(row);
      characters += row.length;
      if (characters < BATCH_CHARACTERS) continue;
      yield batchOf(held);
      [held, characters] = [[], 0];
    }
  }
  if (held.length > 0) yield batchOf(held);
  await tx.execute(sql`close backup`);
}

/** The rows go to a file, so that a slow reader never holds the transaction, which on an embedded site stops all. */
async function takeSnapshot(tx: Queries, scratch: FileHandle, taskId?: string): Promise<Snapshot> {
  await tx.execute(sql`select set_config('datestyle', 'iso', true), set_config('timezone', 'UTC', true)`);
  const snapshot: Snapshot = { batches: [], blobs: [], needed: new Set() };
  let end = 0;
  for (const held of heldTables(taskId)) {
    for await (const batch of batchesOf(tx, held)) {
      const [start, size] = [end, Buffer.byteLength(batch)];
      await scratch.appendFile(batch);
      end += size;
      const name = batchName(held.name, snapshot.batches.length);
      snapshot.batches.push({ name, size, chunks: () => rangeOf(scratch, start, size) });
    }
    if (held.table === files) {
      snapshot.blobs = await tx
        .selectDistinct({ sha256: files.sha256, size: files.size })
        .from(files)
        .where(held.where);
    }
  }
  for (const { id } of taskId ? [{ id: taskId }] : await tx.select({ id: tasks.id }).from(tasks)) {
    for (const row of (await tx.execute<{ sha256: string }>(neededBlobs(id))).rows) snapshot.needed.add(row.sha256);
  }
  return snapshot;
}

/** Nothing where the stored bytes are missing or wrong, which has to be known before their header is written. */
async function blobEntry(context: Context, { sha256, size }: Snapshot["blobs"][number]): Promise<Entry | undefined> {
  const name = blobName(sha256);
  if (size > IN_MEMORY_BYTES) {
    if (await faultOf(context, sha256)) return undefined;
    return {
      name,
      size,
      async *chunks() {
        yield* await context.blobs.open(sha256);
      },
    };
  }
  try {
    return entryOf(name, await context.blobs.read(sha256));
  } catch (error) {
    if (error instanceof BlobMissing || error instanceof BlobDamaged) return undefined;
    throw error;
  }
}

/** One lost blob must not cost a site its backups, so it is named and the rest goes on. */
async function* entriesOf(context: Context, manifest: Manifest, snapshot: Snapshot): AsyncGenerator<Entry> {
  yield manifestEntry(manifest);
  yield* snapshot.batches;
  const lost: string[] = [];
  for (const blob of snapshot.blobs) {
    const entry = await blobEntry(context, blob);
    if (entry) yield entry;
    // Otherwise its upload was still under way, or had broken off.
    else if (snapshot.needed.has(blob.sha256)) lost.push(blob.sha256);
  }
  if (lost.length > 0) context.log.error({ lost }, "A backup lacks blobs that are missing or damaged");
  yield lostEntry(lost);
}

/** The site as it is at one moment, or one of its tasks. The site goes on working meanwhile. */
export async function* writeBackup(context: Context, task?: Manifest["task"]): AsyncGenerator<Uint8Array> {
  const scratch = await openScratchFile(context.settings);
  let release: (() => Promise<void>) | undefined;
  try {
    release = await holdBlobs(context);
    const takenAt = context.clock();
    const snapshot = await context.transaction((tx) => takeSnapshot(tx, scratch, task?.id), {
      isolationLevel: "repeatable read",
      accessMode: "read only",
    });
    const migration = migrations().at(-1)?.folderMillis ?? 0;
    const manifest = { version: FORMAT_VERSION, takenAt: takenAt.toISOString(), migration, task } as const;
    yield* writeArchive(entriesOf(context, manifest, snapshot), takenAt);
  } finally {
    await scratch.close();
    await release?.();
  }
}
