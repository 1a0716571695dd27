import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import { Header } from "tar/header";
import { Refusal } from "../calls/refusal.ts";

// A plain tar, so that its files can be had without goldrun, and then one line with the SHA-256 of all before it.

const BLOCK = 512;
const END = Buffer.alloc(2 * BLOCK);
const PIECE_BYTES = 1 << 20;

const seal = (sha256: string): Buffer => Buffer.from(`\ngoldrun backup, SHA-256 ${sha256}\n`.padStart(BLOCK, "\0"));
const paddingAfter = (size: number): number => (BLOCK - (size % BLOCK)) % BLOCK;

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface Entry {
  /** Only ever matched against the names that the format has, and never used as a path. */
  name: string;
  size: number;
  chunks(): Chunks;
}

export const entryOf = (name: string, bytes: Uint8Array): Entry => ({
  name,
  size: bytes.length,
  chunks: () => [bytes],
});

export function badBackup(why: string): Refusal {
  return new Refusal(422, "bad-backup", `This is not a whole goldrun backup: ${why}.`);
}

async function* tarOf(entries: AsyncIterable<Entry> | Iterable<Entry>, mtime: Date): AsyncGenerator<Uint8Array> {
  for await (const { name, size, chunks } of entries) {
    const header = Buffer.alloc(BLOCK);
    new Header({ path: name, size, mtime, type: "File", mode: 0o600, uid: 0, gid: 0 }).encode(header);
    yield header;
    let written = 0;
    for await (const chunk of chunks()) {
      written += chunk.length;
      yield chunk;
    }
    if (written !== size) throw new Error(`${name} has ${written} bytes, not ${size}`);
    if (paddingAfter(size) > 0) yield Buffer.alloc(paddingAfter(size));
  }
  yield END;
}

export async function* writeArchive(
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  mtime: Date,
): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  for await (const chunk of tarOf(entries, mtime)) {
    hash.update(chunk);
    yield chunk;
  }
  yield seal(hash.digest("hex"));
}

export async function* rangeOf(file: FileHandle, start: number, size: number): AsyncGenerator<Buffer> {
  for (let done = 0; done < size; ) {
    const piece = Buffer.allocUnsafe(Math.min(PIECE_BYTES, size - done));
    const { bytesRead } = await file.read(piece, 0, piece.length, start + done);
    if (bytesRead === 0) throw badBackup("it changed while it was being read");
    done += bytesRead;
    yield piece.subarray(0, bytesRead);
  }
}

export async function bytesOf(chunks: Chunks): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  for await (const chunk of chunks) pieces.push(chunk);
  return Buffer.concat(pieces);
}

function headerIn(block: Buffer): Header | undefined {
  try {
    return new Header(block);
  } catch {
    // A number that is too large, or is in no known encoding.
    return undefined;
  }
}

/** Checks every byte before it gives any entry. The entries read from the file, for as long as it is open. */
export async function readArchive(file: FileHandle): Promise<Entry[]> {
  const sealAt = (await file.stat()).size - BLOCK;
  const endAt = sealAt - END.length;
  if (endAt < 0) throw badBackup("it is too short");
  const hash = createHash("sha256");
  for await (const chunk of rangeOf(file, 0, sealAt)) hash.update(chunk);
  if (!seal(hash.digest("hex")).equals(await bytesOf(rangeOf(file, sealAt, BLOCK)))) {
    throw badBackup("it was cut short, altered or compressed, or is another kind of file");
  }

  const entries: Entry[] = [];
  for (let at = 0; at < endAt; ) {
    const { cksumValid, type, path: name, size } = headerIn(await bytesOf(rangeOf(file, at, BLOCK))) ?? {};
    const start = at + BLOCK;
    if (!cksumValid || type !== "File" || !name || size === undefined || start + size > endAt) {
      throw badBackup(`byte ${at} does not start a file`);
    }
    entries.push({ name, size, chunks: () => rangeOf(file, start, size) });
    at = start + size + paddingAfter(size);
  }
  return entries;
}
