import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { defaultLimits, type Limits, type SourceFile, zipFolder } from "@goldrun/scoring";
import { cannotRead, readSource } from "../sources.ts";
import { WrongCall } from "../wrong-call.ts";

/** A file to upload, which gives the same bytes at every try. */
export interface Payload {
  name: string;
  size: number;
  sha256: string;
  chunks(): AsyncIterable<Uint8Array>;
}

const CHUNK_BYTES = 256 * 1024;

export function payloadOf({ name, bytes }: SourceFile): Payload {
  return {
    name,
    size: bytes.length,
    sha256: createHash("sha256").update(bytes).digest("hex"),
    async *chunks() {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
    },
  };
}

async function streamedFile(path: string, name: string): Promise<Payload> {
  const read = (): AsyncIterable<Buffer> => createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const first = createHash("sha256");
  let size = 0;
  try {
    for await (const chunk of read()) {
      first.update(chunk);
      size += chunk.length;
    }
  } catch (error) {
    throw cannotRead(path, error);
  }
  const sha256 = first.digest("hex");
  const changed = (): WrongCall => new WrongCall(`${path} changed while it was being sent. Is it still being written?`);
  return {
    name,
    size,
    sha256,
    // Throwing cuts the request short, so the site keeps nothing.
    async *chunks() {
      const again = createHash("sha256");
      let left = size;
      for await (const chunk of read()) {
        left -= chunk.length;
        if (left < 0) throw changed();
        again.update(chunk);
        yield chunk;
      }
      if (again.digest("hex") !== sha256) throw changed();
    },
  };
}

/** Asked before a byte is read, since the folder may be the wrong one. */
function requireFitToZip(path: string, files: readonly SourceFile[], limits: Limits): void {
  if (files.length === 0) throw new WrongCall(`${path} is a folder with no files in it.`);
  const bytes = files.reduce((sum, file) => sum + (file.size ?? 0), 0);
  if (files.length > limits.entries || bytes > limits.unpackedBytes) {
    const limit = `${limits.entries} files and ${limits.unpackedBytes / 1e6} MB`;
    throw new WrongCall(`${path} holds more than the limit of ${limit}. Is it the right folder? --limit raises both.`);
  }
}

/** A file as it is, or a folder as a zip. */
export async function payloadAt(path: string, raised: Partial<Limits> = {}): Promise<Payload> {
  const source = readSource(path);
  if ("files" in source) {
    requireFitToZip(path, source.files, { ...defaultLimits, ...raised });
    return payloadOf(zipFolder(source));
  }
  // A pipe has no size, and can be read only once.
  return source.size === undefined ? payloadOf(source) : streamedFile(path, source.name);
}
