import type { Readable } from "node:stream";
import { BlobTooLarge } from "@goldrun/backends";
import { sql } from "drizzle-orm";
import { Refusal } from "../calls/refusal.ts";
import type { Context } from "../context.ts";
import { plainName } from "./plain-name.ts";
import { files } from "./tables.ts";

export const ORGANIZERS = "organizers";
export const WORKER = "worker";

/** A blob, under the name that it was given. */
export interface NamedBlob {
  name: string;
  sha256: string;
}

export interface StoredFile extends NamedBlob {
  size: number;
}

interface Place {
  taskId: string;
  owner: string;
}

/** Durable when it returns. Call it outside a transaction. */
export function storeBlob(
  context: Context,
  place: Place,
  content: Readable | Uint8Array,
  maxBytes?: number,
): Promise<{ sha256: string; size: number }> {
  return context.blobs.put(content, {
    maxBytes,
    // The clean-up takes this hash's lock too, so it sees the row or has finished before the blob is kept.
    beforeKeep: async ({ sha256, size }) => {
      await context.db.execute(sql`
        insert into ${files} (task_id, owner, sha256, size, stored_at)
        select ${place.taskId}, ${place.owner}, ${sha256}, ${size}, ${context.clock()}
        from pg_advisory_xact_lock_shared(hashtextextended(${sha256}, 0))
        on conflict (task_id, owner, sha256) do update set stored_at = excluded.stored_at`);
    },
  });
}

export async function storeUpload(
  context: Context,
  place: Place,
  name: string,
  content: Readable,
): Promise<StoredFile> {
  const { uploadBytes } = context.settings.limits;
  try {
    return { name: plainName(name), ...(await storeBlob(context, place, content, uploadBytes)) };
  } catch (error) {
    throw error instanceof BlobTooLarge ? uploadTooLarge(uploadBytes) : error;
  }
}

export function uploadTooLarge(limit: number): Refusal {
  return new Refusal(413, "too-large", `An upload may be at most ${inMegabytes(limit)}. A zip of it may fit.`);
}

export function inMegabytes(bytes: number): string {
  return `${(bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 3 })} MB`;
}
