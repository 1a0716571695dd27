import { createHash } from "node:crypto";
import { readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { isMissingFile } from "../disk.ts";
import type { StoredBlob } from "./shelf.ts";

/** A file that has not grown for this long was left by a killed process. */
export const ABANDONED_MS = 60 * 60 * 1000;

export class BlobTooLarge extends Error {
  override name = "BlobTooLarge";
  readonly maxBytes: number;
  constructor(maxBytes: number) {
    super(`The file is larger than ${maxBytes} bytes.`);
    this.maxBytes = maxBytes;
  }
}

/** Writes the content to a new file, hashing it on the way, since a blob's name is known only at its end. */
export async function receive(content: Readable | Uint8Array, file: string, maxBytes: number): Promise<StoredBlob> {
  const hash = createHash("sha256");
  let size = 0;
  async function* measured(): AsyncIterable<Uint8Array> {
    // Destroying a request would close its socket before the refusal could be sent.
    const chunks = content instanceof Uint8Array ? [content] : content.iterator({ destroyOnReturn: false });
    for await (const chunk of chunks) {
      size += Buffer.byteLength(chunk);
      if (size > maxBytes) throw new BlobTooLarge(maxBytes);
      hash.update(chunk);
      yield chunk;
    }
  }
  await writeFile(file, measured(), { flag: "wx", mode: 0o600 });
  return { sha256: hash.digest("hex"), size };
}

/** Goes by age, because other processes may be receiving into the same folder. */
export async function removeAbandoned(folder: string, named = /^/): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => named.test(each))) {
    const file = join(folder, name);
    try {
      if (Date.now() - (await stat(file)).mtimeMs > ABANDONED_MS) await rm(file);
    } catch (error) {
      if (!isMissingFile(error)) throw error;
    }
  }
}
