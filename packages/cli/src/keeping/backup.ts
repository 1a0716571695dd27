import { restoreBackup, writeBackup } from "@goldrun/platform";
import { connect } from "../client/site-client.ts";
import { show } from "../show.ts";
import { contentsOf, saveBackup, showOutcome, withBackup } from "./backup-file.ts";
import { namesStorage, type SiteFlags, withStorage } from "./storage.ts";

export async function backUp(flags: SiteFlags & { out: string }): Promise<void> {
  const saved = namesStorage(flags)
    ? await withStorage(flags, (context) => saveBackup(flags.out, writeBackup(context)))
    : await connect().download("/site/backup", (content) => saveBackup(flags.out, content), "POST");
  showOutcome(flags, saved, [`Saved the site as of ${saved.takenAt}, with ${saved.blobs} files, to ${saved.file}.`]);
}

export async function restore(path: string, flags: SiteFlags): Promise<void> {
  // The file is checked first, so that a bad one leaves not even a data folder.
  const restored = await withBackup(path, async (backup) => {
    await withStorage(flags, (context) => restoreBackup(context, backup), { asItIs: false });
    return contentsOf(path, backup);
  });
  showOutcome(flags, restored, [
    `Restored the site as of ${restored.takenAt}, with ${restored.blobs} files.`,
    "It is paused: it sends no mail and releases nothing on schedule. Start it, check each task's dates, and resume it on the administration page or with `goldrun resume`.",
  ]);
}

export async function resume(flags: { json?: boolean }): Promise<void> {
  show(flags, await connect().post("/site/resume"), ["The site sends mail and follows its schedules."]);
}
