import { join } from "node:path";
import { type SourceFile, unpackZip } from "@goldrun/scoring";
import { writeFile } from "./write-files.ts";
import { WrongCall } from "./wrong-call.ts";

/** Separators, what Windows refuses, what a shell expands, and what disguises a name on the screen. */
const UNSAFE = /[/\\<>:"|?*$`;&'\p{Cc}\p{Cf}\p{Cs}]/gu;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
const MOST_BYTES = 200;

/** Someone else's name for a file, as one visible part of a path that means nothing special on any system. */
export function safeName(name: string): string {
  const characters = Array.from(name.replace(UNSAFE, "_")).slice(-MOST_BYTES);
  while (Buffer.byteLength(characters.join("")) > MOST_BYTES) characters.shift();
  const safe = characters.join("").replace(/^[.\s~-]|[.\s]$/g, "_");
  return safe === "" || WINDOWS_DEVICE.test(safe) ? `_${safe}` : safe;
}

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
