import type { FileHandle } from "node:fs/promises";
import { z } from "zod";
import { line, sha256 } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { badBackup, bytesOf, type Entry, entryOf, readArchive } from "./archive.ts";

/** Of the archive's layout. Tables may change without it, since a backup names the migration that they are at. */
export const FORMAT_VERSION = 1;

/** An entry that is parsed is held in memory. One of rows is cut at a few megabytes, unless a single row is larger. */
const MOST_PARSED_BYTES = 400_000_000;

const manifest = z.object({
  version: z.literal(FORMAT_VERSION),
  takenAt: z.iso.datetime(),
  /** The time at which the last applied migration was generated, by which the database knows it too. */
  migration: z.int(),
  /** Only in a task's export. */
  task: z.object({ id: z.guid(), slug: line() }).optional(),
});
export type Manifest = z.output<typeof manifest>;

/** A cell is Postgres's own text for its value, which loses nothing whatever the type. */
const batch = z
  .object({ columns: z.array(z.string()).min(1), rows: z.array(z.array(z.string().nullable())) })
  .refine(({ columns, rows }) => rows.every((row) => row.length === columns.length));
export type Batch = z.output<typeof batch>;

export interface Backup extends Manifest {
  /** In an order in which every row comes after those that it refers to. */
  batches: { table: string; read(): Promise<Batch> }[];
  blobs: Map<string, Entry>;
  /** Blobs that the site needed, and that were missing or damaged when this was taken. */
  lost: string[];
}

/** Sorts by time, and is a file's name on any system. */
export const backupName = (of: string, at: Date): string => `${of}-${at.toISOString().replace(/[-:]|\.\d+/g, "")}.tar`;

const jsonEntry = (name: string, value: unknown): Entry => entryOf(name, Buffer.from(`${JSON.stringify(value)}\n`));

export const manifestEntry = (value: Manifest): Entry => jsonEntry("manifest.json", value);
export const lostEntry = (hashes: string[]): Entry => jsonEntry("lost.json", hashes);
export const batchName = (table: string, number: number): string => `tables/${table}/${number}.json`;
export const blobName = (hash: string): string => `blobs/${hash}`;

async function parse<Value>(entry: Entry | undefined, name: string, schema: z.ZodType<Value>): Promise<Value> {
  if (entry?.name !== name) throw badBackup(`${name} is not in its place`);
  if (entry.size > MOST_PARSED_BYTES) throw badBackup(`${name} is too large`);
  const text = (await bytesOf(entry.chunks())).toString();
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    // The parser's message would quote it, and it holds secrets and gold.
    throw badBackup(`${name} is malformed`);
  }
}

export function fromNewerVersion(): Refusal {
  return new Refusal(422, "newer-backup", "This backup was made by a newer version of goldrun. Upgrade goldrun first.");
}

/** Refuses a file that is cut or altered. What it returns reads from the file, for as long as that is open. */
export async function readBackup(file: FileHandle): Promise<Backup> {
  const [first, ...entries] = await readArchive(file);
  const { version } = await parse(first, "manifest.json", z.object({ version: z.int() }));
  if (version > FORMAT_VERSION) throw fromNewerVersion();
  const backup: Backup = {
    ...(await parse(first, "manifest.json", manifest)),
    lost: await parse(entries.pop(), "lost.json", z.array(sha256)),
    batches: [],
    blobs: new Map(),
  };
  for (const entry of entries) {
    const [, table, hash] = /^(?:tables\/([a-z_\d]+)\/\d+\.json|blobs\/([0-9a-f]{64}))$/.exec(entry.name) ?? [];
    if (table) backup.batches.push({ table, read: () => parse(entry, entry.name, batch) });
    else if (hash) backup.blobs.set(hash, entry);
    else throw badBackup("it holds a file that no backup has");
  }
  return backup;
}
