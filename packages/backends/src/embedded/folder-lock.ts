import { closeSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

class FolderInUse extends Error {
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
  // Loaded only here, because it has no build for musl, where a site on real servers must still run.
  const { tryLock }: { tryLock(descriptor: number): boolean } = createRequire(import.meta.url)("fs-native-extensions");
  const descriptor = openSync(join(folder, "lock"), "a", 0o600);
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new FolderInUse(folder);
}
