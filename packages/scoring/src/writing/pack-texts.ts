import { strToU8 } from "fflate";
import { byName } from "../identity/names.ts";
import { isClutter } from "../reading/entries.ts";
import type { Texts } from "../values.ts";
import { zipOf } from "./zip-folder.ts";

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
  if (fitFiles) return zipOf(sorted.map(([name, text]) => ({ name: `texts/${name}.txt`, bytes: strToU8(text) })));
  const lines = sorted.map(([id, text]) => `${JSON.stringify({ id, text })}\n`);
  return zipOf([{ name: "texts/texts.jsonl", bytes: strToU8(lines.join("")) }]);
}
