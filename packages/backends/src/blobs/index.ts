// Also the entry point `@goldrun/backends/blobs`, which must load no database or queue.
import { createHash, randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { makePrivateFolder } from "../disk.ts";
import type { Settings } from "../settings.ts";
import { folderShelf } from "./folder-shelf.ts";
import { ABANDONED_MS, receive, removeAbandoned } from "./incoming.ts";
import { SHA256, type Shelf, type StoredBlob } from "./shelf.ts";

export type { Settings } from "../settings.ts";
export { isUnavailable } from "../unavailable.ts";
export { BlobTooLarge } from "./incoming.ts";
export { BlobMissing, type StoredBlob } from "./shelf.ts";

export interface PutOptions {
  maxBytes?: number;
  /** Awaited once the hash is known and before the blob takes its name, so that it can be leased against clean-up. */
  beforeKeep?: (blob: StoredBlob) => Promise<void>;
}

export interface BlobStore extends Omit<Shelf, "keep"> {
  /** The blob is durable when this returns. If it throws, the caller drains or destroys what is left of the stream. */
  put(content: Readable | Uint8Array, options?: PutOptions): Promise<StoredBlob>;
}

export class BlobDamaged extends Error {
  override name = "BlobDamaged";
  constructor(sha256: string) {
    super(`The stored bytes of blob ${sha256} no longer have that hash.`);
  }
}

function checked(sha256: string): string {
  if (!SHA256.test(sha256)) throw new TypeError("A blob's name is a SHA-256 in 64 small hexadecimal digits.");
  return sha256;
}

/** Touches neither disk nor network until it is used. */
export async function openBlobStore(settings: Pick<Settings, "dataFolder" | "s3">): Promise<BlobStore> {
  const shelf = settings.s3
    ? (await import("./s3-shelf.ts")).s3Shelf(settings.s3)
    : folderShelf(join(settings.dataFolder, "blobs"));
  const incoming = join(settings.dataFolder, "incoming");
  let tidiedAt = 0;

  async function tidyIncoming(): Promise<void> {
    await makePrivateFolder(incoming);
    if (Date.now() - tidiedAt < ABANDONED_MS) return;
    tidiedAt = Date.now();
    await removeAbandoned(incoming);
  }

  return {
    async prepare() {
      await tidyIncoming();
      await shelf.prepare();
    },
    async put(content, { maxBytes = Number.POSITIVE_INFINITY, beforeKeep } = {}) {
      // Reading reports the stream's error. Unheard before or after that, it would end the process.
      if (!(content instanceof Uint8Array)) content.on("error", () => {});
      await tidyIncoming();
      const file = join(incoming, randomUUID());
      try {
        const blob = await receive(content, file, maxBytes);
        await beforeKeep?.(blob);
        await shelf.keep(file, blob);
        return blob;
      } finally {
        await rm(file, { force: true });
      }
    },
    async read(sha256) {
      const bytes = await shelf.read(checked(sha256));
      if (createHash("sha256").update(bytes).digest("hex") !== sha256) throw new BlobDamaged(sha256);
      return bytes;
    },
    open: async (sha256) => shelf.open(checked(sha256)),
    has: async (sha256) => shelf.has(checked(sha256)),
    remove: async (sha256) => shelf.remove(checked(sha256)),
    list: shelf.list,
  };
}
