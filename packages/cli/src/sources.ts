import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Source, SourceFile } from "@goldrun/scoring";
import { WrongCall } from "./wrong-call.ts";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "you may not read it",
  ERR_FS_FILE_TOO_LARGE: "it is larger than 2 GB",
};

/**
 * A file, or a folder with all the files under it but hidden ones, in the order of their paths. Each file is read
 * when its bytes are first asked for, so one past a limit never is.
 */
export function readSource(path: string): Source {
  const name = basename(resolve(path));
  const stats = reading(path, () => statSync(path));
  if (stats.isDirectory()) return { name, files: filesUnder(path, "", []) };
  // A pipe has no size until it has been read.
  return stats.isFile() ? fileAt(path, name, stats.size) : { name, bytes: reading(path, () => readFileSync(path)) };
}

/** For an option that may have been left out. */
export function readOptionalSource(path: string | undefined): Source | undefined {
  return path === undefined ? undefined : readSource(path);
}

function filesUnder(folder: string, prefix: string, above: string[]): SourceFile[] {
  const real = reading(folder, () => realpathSync(folder));
  // A link may lead back to a folder above.
  if (above.includes(real)) return [];
  const names = reading(folder, () => readdirSync(folder)).filter((name) => !name.startsWith("."));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    const stats = reading(path, () => statSync(path));
    if (stats.isDirectory()) return filesUnder(path, `${prefix}${name}/`, [...above, real]);
    return stats.isFile() ? [fileAt(path, prefix + name, stats.size)] : [];
  });
}

function fileAt(path: string, name: string, size: number): SourceFile {
  let bytes: Uint8Array | undefined;
  return {
    name,
    size,
    get bytes() {
      bytes ??= reading(path, () => readFileSync(path));
      return bytes;
    },
  };
}

function reading<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw cannotRead(path, error);
  }
}

export function cannotRead(path: string, error: unknown): WrongCall {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new WrongCall(`Cannot read ${path}: ${REASONS[code] ?? message}.`);
}
