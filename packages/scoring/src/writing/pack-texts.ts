import { strToU8, zipSync } from "fflate";
import { byName } from "../identity/names.ts";
import { isClutter } from "../reading/entries.ts";
import type { Texts } from "../values.ts";

/** The most entries that a zip holds without Zip64, which fflate does not write. */
const MOST_ENTRIES = 65_535;

/**
 * The texts for download: one folder, sorted by name, one timestamp, so that nothing tells which are scored. Texts
 * whose names cannot be files' names, or that are too many, go in one table of `id` and `text`.
 */
export function packTexts(texts: Texts): Uint8Array {
  const sorted = [...texts].sort(([a], [b]) => byName(a, b));
  const fitFiles =
    sorted.length < MOST_ENTRIES && sorted.every(([name]) => !/[/\\]/.test(name) && !isClutter(`${name}.txt`));
  const files = fitFiles
    ? sorted.map(([name, text]) => [`texts/${name}.txt`, strToU8(text)])
    : [["texts/texts.jsonl", strToU8(sorted.map(([id, text]) => `${JSON.stringify({ id, text })}\n`).join(""))]];
  // A zip holds local time, so a local date gives the same bytes in every zone.
  return zipSync(Object.fromEntries(files), { mtime: new Date(2020, 0, 1, 12) });
}
