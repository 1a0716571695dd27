import { open, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { makePrivateFolder, removeAbandoned, writeDurably } from "@goldrun/backends";
import { DateTime } from "luxon";
import type { Chore } from "../chores.ts";
import type { Context } from "../context.ts";
import { HOUR_MS } from "../durations.ts";
import { backupName, readBackup } from "./format.ts";
import { writeBackup } from "./write-backup.ts";

const MONTHS_KEPT = 12;

export interface KeptBackup {
  name: string;
  takenAt: number;
}

/** Newest first. A file with any other name is not the site's, and is never touched. */
async function backupsIn(folder: string): Promise<KeptBackup[]> {
  const named = (await readdir(folder)).flatMap((name) => {
    const time = DateTime.fromISO(/^goldrun-(\d{8}T\d{6}Z)\.tar$/.exec(name)?.[1] ?? "");
    return time.isValid ? { name, takenAt: time.toMillis() } : [];
  });
  return named.sort((a, b) => b.takenAt - a.takenAt);
}

/** The last of each month stays too, so that a loss that nobody notices for weeks can still be undone. */
export function backupsToPrune(newestFirst: KeptBackup[], kept: number): KeptBackup[] {
  const months = new Set<string>();
  return newestFirst.filter(({ takenAt }, index) => {
    const month = new Date(takenAt).toISOString().slice(0, 7);
    const lastOfItsMonth = !months.has(month) && months.size < MONTHS_KEPT;
    months.add(month);
    return index >= kept && !lastOfItsMonth;
  });
}

async function backUpIfDue(context: Context, folder: string): Promise<void> {
  const { everyHours, kept } = context.settings.backups;
  const now = context.clock();
  await makePrivateFolder(folder);
  // One from the future was named by a wrong clock, and must not put off the next.
  const past = async (): Promise<KeptBackup[]> => (await backupsIn(folder)).filter(({ takenAt }) => takenAt <= +now);
  if ((await past()).some(({ takenAt }) => +now - takenAt < everyHours * HOUR_MS)) return;
  await removeAbandoned(folder, /^goldrun-.*\.unfinished$/);
  const name = backupName("goldrun", now);
  const content = Readable.from(writeBackup(context), { objectMode: false, signal: context.stopping });
  const { lost, blobs } = await writeDurably(join(folder, name), content, async (written) => {
    const file = await open(written);
    return readBackup(file).finally(() => file.close());
  });
  context.log.info({ name }, "A backup was taken");
  // The older ones may have the only copies of what this one lacks. That is everything, if the site has started empty
  // because its data folder or database is gone.
  if (lost.length > 0 || blobs.size === 0) return;
  for (const old of backupsToPrune(await past(), kept)) await rm(join(folder, old.name), { force: true });
}

export function scheduledBackups(folder: string): Chore {
  return {
    name: "backups",
    everySeconds: 300,
    // Unlike other chores, a failed one is too heavy to be tried again within seconds.
    run: (context) =>
      backUpIfDue(context, folder).catch((err: unknown) => {
        if (!context.stopping.aborted) context.log.error({ err }, "A backup failed, and will be tried again");
      }),
  };
}
