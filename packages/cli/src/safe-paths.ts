import { join } from "node:path";
import { portableName } from "@goldrun/platform/portable-names";
import { type SourceFile, unpackZip } from "@goldrun/scoring";
import { writeFile } from "./write-files.ts";
import { WrongCall } from "./wrong-call.ts";

/** Someone else's name for a file. It may reach an organizer's shell script, so it holds nothing that a shell expands. */
export const safeName = (name: string): string => portableName(name.replace(/[$`;&']/g, "_"));

/**
 * Writes a zip's files under `folder` and nowhere else. Links become plain files, and hidden files are left out. With
 * `unwrap`, `folder` takes the place of a folder that holds all of them.
 */
export function unzipInto(folder: string, zip: SourceFile, { unwrap = false } = {}): void {
  const entries = Array.from(unpackZip(zip), ({ name, bytes }) => ({
    parts: name.split(/[/\\]/).filter((part) => part !== "" && part !== "."),
    bytes,
  })).filter(({ parts }) => !parts.some((part) => part === "__MACOSX" || /^\.[^.]/.test(part)));
  const isWrapped = unwrap && entries.every(({ parts }) => parts.length > 1 && parts[0] === entries[0]?.parts[0]);
  const files = new Map<string, Uint8Array>();
  for (const { parts, bytes } of entries) {
    const names = parts.slice(isWrapped ? 1 : 0).map(safeName);
    const path = join(folder, ...names);
    if (files.has(path)) throw new WrongCall(`${zip.name} holds two files named ${names.join("/")}.`);
    files.set(path, bytes);
  }
  for (const [path, bytes] of files) writeFile(path, bytes);
}
