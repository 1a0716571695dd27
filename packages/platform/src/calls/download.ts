import type { Readable } from "node:stream";
import { z } from "zod";
import type { Context } from "../context.ts";

/** A use case's answer that is a file. It is always served as an attachment. */
export class Download {
  constructor(
    readonly name: string,
    /** Called once the transaction has ended. */
    readonly open: () => Promise<Readable | Uint8Array | string>,
    readonly type = "application/octet-stream",
  ) {}

  static ofCsv(name: string, csv: string): Download {
    return new Download(name, async () => csv, "text/csv; charset=utf-8");
  }

  static ofBlob(context: Context, file: { name: string; sha256: string }): Download {
    return new Download(file.name, () => context.blobs.open(file.sha256));
  }
}

export const download = z.instanceof(Download);
