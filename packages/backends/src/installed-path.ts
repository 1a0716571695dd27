import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function packageRoot(folder: string): string {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).bin?.goldrun) return folder;
  if (dirname(folder) === folder) throw new Error("This file is not inside the goldrun package.");
  return packageRoot(dirname(folder));
}

/** A path in the installed package (`dist/…`, `migrations`, `examples`), whether this runs from source or bundled. */
export function installedPath(relative: string): string {
  return join(packageRoot(dirname(fileURLToPath(import.meta.url))), relative);
}
