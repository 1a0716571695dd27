import { open, opendir, readFile, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { isMissingFile, makePrivateFolder, syncToDisk } from "../disk.ts";
import { BlobMissing, SHA256, type Shelf } from "./shelf.ts";

export function folderShelf(folder: string): Shelf {
  const prepare = (): Promise<void> => makePrivateFolder(folder);

  async function withBlob<T>(sha256: string, use: (path: string) => Promise<T>): Promise<T> {
    try {
      return await use(join(folder, sha256));
    } catch (error) {
      throw isMissingFile(error) ? new BlobMissing(sha256) : error;
    }
  }

  async function sizeOf(sha256: string): Promise<number | undefined> {
    try {
      return (await stat(join(folder, sha256))).size;
    } catch (error) {
      if (isMissingFile(error)) return undefined;
      throw error;
    }
  }

  return {
    prepare,
    async keep(file, { sha256 }) {
      await Promise.all([prepare(), syncToDisk(file)]);
      await rename(file, join(folder, sha256));
      await syncToDisk(folder);
    },
    read: (sha256) => withBlob(sha256, (path) => readFile(path)),
    open: (sha256) => withBlob(sha256, async (path) => (await open(path)).createReadStream()),
    has: async (sha256) => (await sizeOf(sha256)) !== undefined,
    remove: (sha256) => rm(join(folder, sha256), { force: true }),
    async *list() {
      await prepare();
      for await (const { name } of await opendir(folder)) {
        const size = SHA256.test(name) ? await sizeOf(name) : undefined;
        if (size !== undefined) yield { sha256: name, size };
      }
    },
  };
}
