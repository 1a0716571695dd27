import { mkdir, open, rename, stat } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { writeDurably } from "@goldrun/backends";
import { type Backup, backupName, readBackup } from "@goldrun/platform";
import { show } from "../show.ts";
import { cannotRead } from "../sources.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";
import { explained } from "./storage.ts";

export interface Contents {
  file: string;
  takenAt: string;
  blobs: number;
  lost: string[];
}

export const contentsOf = (file: string, { takenAt, blobs, lost }: Backup): Contents => ({
  file,
  takenAt,
  blobs: blobs.size,
  lost,
});

export async function withBackup<Result>(
  path: string,
  use: (backup: Backup) => Promise<Result> | Result,
): Promise<Result> {
  const file = await open(path).catch((error) => Promise.reject(cannotRead(path, error)));
  try {
    if (!(await file.stat()).isFile())
      throw new WrongCall(`${path} is not a file. A backup cannot be a folder or a pipe.`);
    return await use(await readBackup(file));
  } catch (error) {
    throw explained(error);
  } finally {
    await file.close();
  }
}

/** The file that a backup is about to replace may have the only copies of what the site has lost since. */
async function setAsideIfNeeded(path: string, lost: string[]): Promise<void> {
  const older = await withBackup(path, (backup) => backup).catch(() => undefined);
  if (!older || !lost.some((hash) => older.blobs.has(hash))) return;
  const { dir, name } = parse(path);
  const kept = join(dir, backupName(name, new Date(older.takenAt)));
  await rename(path, kept);
  console.error(`The older ${path} holds files that the site has lost, so it is kept as ${kept}.`);
}

/** It is read back before it takes its name, so a file of that name is always whole, and an older one stays till then. */
export async function saveBackup(path: string, content: AsyncIterable<Uint8Array>): Promise<Contents> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw new WrongCall(`${path} is not a file. Give a file's name as --out.`);
  try {
    await mkdir(dirname(path), { recursive: true });
    return await writeDurably(path, content, async (written) => {
      const contents = await withBackup(written, (backup) => contentsOf(path, backup));
      if (existing && contents.lost.length > 0) await setAsideIfNeeded(path, contents.lost);
      return contents;
    });
  } catch (error) {
    const { syscall, code, path: at = path } = error as NodeJS.ErrnoException;
    const ofThisFile = ["mkdir", "open", "rename"].includes(syscall ?? "") && dirname(path).startsWith(dirname(at));
    throw ofThisFile || code === "ENOSPC" ? new WrongCall(`Cannot write ${path}: ${code}.`) : error;
  }
}

/** Lost blobs stop nothing, and must not go unnoticed. */
export function showOutcome(flags: { json?: boolean }, outcome: { lost: string[] }, lines: string[]): void {
  show(flags, outcome, lines);
  if (outcome.lost.length === 0) return;
  const why =
    "These files were missing or damaged on the site, so they are not in it. `goldrun verify` says whose they are.";
  throw new WrongCall([why, ...outcome.lost].join("\n"), EXIT.refused);
}
