import type { Readable } from "node:stream";

export interface StoredBlob {
  sha256: string;
  size: number;
}

/** Where finished blobs are kept: a folder or a bucket. */
export interface Shelf {
  /** Makes the folder or bucket if it is missing. */
  prepare(): Promise<void>;
  /** Stores a whole local file durably. It may move the file. */
  keep(file: string, blob: StoredBlob): Promise<void>;
  read(sha256: string): Promise<Uint8Array>;
  open(sha256: string): Promise<Readable>;
  has(sha256: string): Promise<boolean>;
  /** Does nothing if the blob is not there. */
  remove(sha256: string): Promise<void>;
  /** In no particular order, a page at a time. */
  list(): AsyncIterable<StoredBlob>;
}

export const SHA256 = /^[0-9a-f]{64}$/;

export class BlobMissing extends Error {
  override name = "BlobMissing";
  constructor(sha256: string) {
    super(`The store has no blob ${sha256}.`);
  }
}
