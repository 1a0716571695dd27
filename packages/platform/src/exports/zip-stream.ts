import type { PassThrough, Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { Context } from "../context.ts";

export type ZipEntry = { path: string; modified: Date } & ({ text: string } | { sha256: string });

/** One blob is open at a time, and is read no faster than the zip is. A blob that cannot be read breaks the stream. */
export function zipStream({ blobs }: Context, entries: ZipEntry[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  let reading: Readable | undefined;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);
  output.on("close", () => reading?.destroy());
  for (const entry of entries) {
    const options = { mtime: entry.modified, compressionLevel: /\.zip$/i.test(entry.path) ? 0 : 1 };
    if ("text" in entry) zip.addBuffer(Buffer.from(entry.text), entry.path, options);
    else {
      zip.addReadStreamLazy(entry.path, options, (give) => {
        blobs.open(entry.sha256).then((blob) => {
          reading = blob.on("error", fail);
          if (output.destroyed) blob.destroy();
          else give(null, blob);
        }, fail);
      });
    }
  }
  zip.end();
  return output;
}
