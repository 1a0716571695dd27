import { defaultLimits, type Limits } from "../limits.ts";
import { Refusal } from "../problems.ts";
import type { Source, SourceFile } from "../values.ts";
import { type Shape, shapeOf, spansShape } from "./columns.ts";
import { allEntries, type Entry } from "./entries.ts";
import { readRows } from "./read-rows.ts";
import { isNamedAsTable } from "./table-files.ts";
import { isZip } from "./zip.ts";

const shapes = [spansShape, shapeOf({ kind: "document-codes" }), shapeOf({ kind: "document-classes" })];
const shapesWithHeader = shapes.map((shape): Shape => ({ ...shape, order: [] }));
/** A first line of two words with a tab between, or with numbers where a row has its offsets. */
const STARTS_AS_TABLE = /^(?:\S+\t\S+\s*(?:\n|$)|(?:[^\t,;\n]*[\t,;]){2,3}[\d.]+[\t,;][\d.]+(?:[\t,;\r\n]|$))/;
const ZIPS_DEEP = 3;

/**
 * The documents that any annotation in this source names, whatever its form or kind. Since this guards against
 * leaks, it also looks where scoring does not: in hidden files, inner zips and files that are not UTF-8.
 */
export function annotatedDocuments(source: Source, limits: Limits = defaultLimits): string[] {
  const documents = new Set<string>();
  const budget = { ...limits };
  const search = (within: Source, depth: number): void => {
    const { entries, read } = unlessRefused(() => allEntries(within, budget)) ?? { entries: [], read: () => [] };
    const files = unlessRefused(() => read(entries)) ?? [];
    budget.unpackedBytes -= files.reduce((sum, file) => sum + file.bytes.length, 0);
    for (const [index, file] of files.entries()) {
      if (!isZip(file.bytes)) for (const name of namedIn(file, entries[index] as Entry, limits)) documents.add(name);
      else if (depth < ZIPS_DEEP) search(file, depth + 1);
    }
  };
  search(source, 1);
  return [...documents].sort();
}

function namedIn({ name, bytes }: SourceFile, entry: Entry, limits: Limits): string[] {
  const text = new TextDecoder().decode(bytes.subarray(0, defaultLimits.unpackedBytes));
  const file = { name, bytes: new TextEncoder().encode(text) };
  // Any prose with a comma would pass for a document and its code, so with no header the file must look like a table.
  const isTable = isNamedAsTable(entry) || STARTS_AS_TABLE.test(text);
  for (const shape of isTable ? shapes : shapesWithHeader) {
    const rows = unlessRefused(() => readRows(file, shape, limits, false).rows);
    if (rows?.length) return rows.documents();
  }
  return [];
}

function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
