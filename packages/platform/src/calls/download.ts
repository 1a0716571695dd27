import type { Readable } from "node:stream";
import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Context } from "../context.ts";
import { files } from "../files/tables.ts";

/** A use case's answer that is a file. It is always served as an attachment. */
export class Download {
  constructor(
    readonly name: string,
    /** Called once the transaction has ended. */
    readonly open: () => Promise<Readable | Uint8Array | string>,
    readonly type = "application/octet-stream",
    /** Of a stream. Without it, a proxy may pass one that breaks off on as if it were whole. */
    readonly size?: () => Promise<number | undefined>,
  ) {}

  static ofCsv(name: string, csv: string): Download {
    return new Download(name, async () => csv, "text/csv; charset=utf-8");
  }

  static ofBlob(context: Context, file: { name: string; sha256: string }): Download {
    async function size(): Promise<number | undefined> {
      const [row] = await context.db.select().from(files).where(eq(files.sha256, file.sha256)).limit(1);
      return row?.size;
    }
    return new Download(file.name, () => context.blobs.open(file.sha256), undefined, size);
  }
}

export const download = z.instanceof(Download);
