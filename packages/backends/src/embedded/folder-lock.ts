import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";

export class FolderInUse extends Error {
  override name = "FolderInUse";
  constructor(folder: string) {
    super(
      `Another goldrun process is using the data folder ${folder}. ` +
        "The embedded database serves one process: stop the other, or set DATABASE_URL to run several.",
    );
  }
}

/** Returns the function that unlocks. The system frees the lock of a killed process, so none is ever stale. */
export function lockFolder(folder: string): () => void {
  const descriptor = openSync(join(folder, "lock"), "a", 0o600);
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new FolderInUse(folder);
}
