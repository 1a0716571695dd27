import { zipSync } from "fflate";
import { byName } from "../identity/names.ts";
import type { SourceFile } from "../values.ts";

/** Only names and contents go in, in the order given: no times and no permissions. */
export function zipOf(files: readonly SourceFile[]): Uint8Array {
  // A zip holds local time, so a local date gives the same bytes in every zone.
  return zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), {
    mtime: new Date(2020, 0, 1, 12),
  });
}

/** The same files always give the same bytes, whatever their order or the folder's name. Hidden ones are left out. */
export function zipFolder(folder: { name: string; files: readonly SourceFile[] }): SourceFile {
  const visible = folder.files.filter(({ name }) => !/(?:^|\/)\./.test(name));
  return { name: `${folder.name}.zip`, bytes: zipOf(visible.sort((a, b) => byName(a.name, b.name))) };
}
