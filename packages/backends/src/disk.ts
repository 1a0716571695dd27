import { randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Waits until a file's bytes, or a folder's list of names, is on the disk. */
export async function syncToDisk(path: string): Promise<void> {
  const handle = await open(path, "r");
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Makes a folder that only its owner can enter, and that a power cut cannot take away. */
export async function makePrivateFolder(path: string): Promise<void> {
  const firstMade = await mkdir(path, { recursive: true, mode: 0o700 });
  if (firstMade === undefined) return;
  for (let made = path; made.length >= firstMade.length; made = dirname(made)) await syncToDisk(dirname(made));
}

export function isMissingFile(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "ENOENT";
}

/** A file in the data folder that has no name, so it is gone once closed, or once its process is killed. */
export async function openScratchFile({ dataFolder }: { dataFolder: string }): Promise<FileHandle> {
  const path = join(dataFolder, `scratch-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600);
  await rm(path);
  return file;
}

/** The file takes its name only when all of it is on the disk, and `check` has not thrown. Only its owner can read it. */
export async function writeDurably<Checked>(
  path: string,
  content: AsyncIterable<Uint8Array>,
  check: (unfinished: string) => Promise<Checked>,
): Promise<Checked> {
  const unfinished = `${path}.${randomUUID()}.unfinished`;
  try {
    await writeFile(unfinished, content, { flag: "wx", mode: 0o600 });
    await syncToDisk(unfinished);
    const checked = await check(unfinished);
    await rename(unfinished, path);
    await syncToDisk(dirname(path));
    return checked;
  } finally {
    await rm(unfinished, { force: true });
  }
}
