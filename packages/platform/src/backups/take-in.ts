import { Readable } from "node:stream";
import { sql } from "drizzle-orm";
import { boards } from "../boards/tables.ts";
import { transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { removeIfUnleased } from "../files/clean-up.ts";
import { holdBlobs } from "../files/holds.ts";
import { files } from "../files/tables.ts";
import { tasks } from "../tasks/tables.ts";
import { badBackup } from "./archive.ts";
import type { Backup } from "./format.ts";
import { withStagedRows } from "./staging.ts";

interface Steps<Result> {
  /** Copies the staged rows to the site, or refuses. */
  copy(work: Work): Promise<Result>;
  /** Runs on the site's own tables, in the same transaction. */
  finish(work: Work, result: Result): Promise<void>;
}

/** Whatever was decided after the backup is not in it, so the schedule stands still from that moment. */
async function prepareStaged({ tx, now }: Work, backup: Backup): Promise<void> {
  const pausedAt = sql`least(${tasks.pausedAt}, ${backup.takenAt}::timestamptz, ${now}::timestamptz)`;
  await tx.update(tasks).set({ pausedAt, revision: sql`gen_random_uuid()` });
  await tx.update(boards).set({ revision: sql`gen_random_uuid()` });
  // A row with no blob would tell a push that the file need not be sent.
  const carried = sql`select unnest(${sql.param([...backup.blobs.keys()])}::text[])`;
  await tx.delete(files).where(sql`${files.sha256} not in (${carried})`);
}

/** Puts a backup's blobs in the store and then its rows in the database: all of it, or nothing. */
export async function takeIn<Result>(context: Context, backup: Backup, steps: Steps<Result>): Promise<Result> {
  const release = await holdBlobs(context);
  const added: string[] = [];
  try {
    for (const [expected, { chunks }] of backup.blobs) {
      await context.blobs.put(Readable.from(chunks(), { objectMode: false }), {
        async beforeKeep({ sha256 }) {
          if (sha256 !== expected) throw badBackup("a file in it does not have its hash");
          if (!(await context.blobs.has(sha256))) added.push(sha256);
        },
      });
    }
    const result = await transact(context, async (work) => {
      const copied = await withStagedRows(work.tx, backup, async () => {
        await prepareStaged(work, backup);
        return steps.copy(work);
      });
      await steps.finish(work, copied);
      return copied;
    });
    await release();
    return result;
  } catch (error) {
    await release();
    for (const sha256 of added) await removeIfUnleased(context, sha256);
    throw error;
  }
}
