import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { installedPath } from "@goldrun/backends";
import { onTestFinished } from "vitest";
import type { Content } from "./client.ts";

/** A folder that goes when the test ends: empty, or a copy of one of the example tasks. */
export function scratchFolder(example?: string) {
  const path = mkdtempSync(join(tmpdir(), "goldrun-test-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  if (example) cpSync(installedPath(`examples/${example}`), path, { recursive: true });
  const read = (name: string) => readFileSync(join(path, name), "utf8");
  const write = (name: string, content: Content) => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
    return join(path, name);
  };
  const edit = (name: string, old: string | RegExp, fresh: string) => {
    const edited = read(name).replace(old, fresh);
    if (edited === read(name)) throw new Error(`${name} has no ${old}`);
    write(name, edited);
  };
  return { path, read, write, edit, at: (name: string) => join(path, name) };
}

export type ScratchFolder = ReturnType<typeof scratchFolder>;
