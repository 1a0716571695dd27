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

interface Steps {
  /** Copies the staged rows to the site, or refuses. */
  copy(work: Work): Promise<void>;
  /** Runs on the site's own tables, in the same transaction. */
  finish(work: Work): Promise<void>;
}

/** Whatever was decided after the backup is not in it, so the schedule stands still from that moment. */
async function prepareStaged({ tx, now }: Work, backup: Backup): Promise<void> {
  const pausedAt = sql`least(${tasks.pausedAt}, ${backup.takenAt}::timestamptz, ${now}::timestamptz)`;
  await tx.update(tasks).set({ pausedAt, revision: sql`gen_random_uuid()` });
  await tx.update(boards).set({ revision: sql`gen_random_uuid()` });
  // A site keeps the rows of its lost blobs, so that `verify` names them and a mended one is backed up again. An
  // export cannot: such a row would give its task any other's file with that hash.
  const known = [...backup.blobs.keys(), ...(backup.task ? [] : backup.lost)];
  await tx.delete(files).where(sql`${files.sha256} not in (select unnest(${sql.param(known)}::text[]))`);
}

/** Puts a backup's blobs in the store and then its rows in the database: all of it, or nothing. */
export async function takeIn(context: Context, backup: Backup, steps: Steps): Promise<void> {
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
    await transact(context, async (work) => {
      await withStagedRows(work.tx, backup, async () => {
        await prepareStaged(work, backup);
        await steps.copy(work);
      });
      await steps.finish(work);
    });
    await release();
  } catch (error) {
    await release();
    for (const sha256 of added) await removeIfUnleased(context, sha256);
    throw error;
  }
}
