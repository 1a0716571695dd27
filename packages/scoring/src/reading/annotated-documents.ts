import { gunzipSync } from "node:zlib";
import { defaultLimits, type Limits } from "../limits.ts";
import { Refusal } from "../problems.ts";
import type { Source, SourceFile } from "../values.ts";
import { type Shape, shapeOf, spansShape } from "./columns.ts";
import { allEntries, type Entry, isClutter } from "./entries.ts";
import { readRows } from "./read-rows.ts";
import { isNamedAsTable } from "./table-files.ts";
import { isZip } from "./zip.ts";

const shapes = [spansShape, shapeOf({ kind: "document-codes" }), shapeOf({ kind: "document-classes" })];
const shapesWithHeader = shapes.map((shape): Shape => ({ ...shape, order: [] }));
/** A first line of two words with a tab between, or with numbers where a row has its offsets. */
const STARTS_AS_TABLE = /^(?:\S+\t\S+\s*(?:\n|$)|(?:[^\t,;\n]*[\t,;]){2,3}[\d.]+[\t,;][\d.]+(?:[\t,;\r\n]|$))/;
/** A row of GeoNames, whose id and name would pass for a document and its code. */
const STARTS_AS_GEONAMES = /^\d+\t(?:[^\t\n]*\t){3}-?[\d.]+\t-?[\d.]+\t(?:[^\t\n]*\t){12}/;
/** Nobody keeps annotations in these, so it is not worth saying that they were not read. */
const FOR_THE_EYE = /\.(?:pdf|docx?|pptx?|odt|png|jpe?g|gif)$/i;
const WORKBOOK = /\.(?:xls[xmb]|ods)$/i;
const ARCHIVES_DEEP = 3;
/** A larger one is a corpus or a model, and reading it would take a worker past its memory. */
const MOST_GUNZIPPED = 100e6;

export interface Annotated {
  documents: string[];
  /** The first file that could hold annotations unseen: a workbook, an archive that will not open, or no UTF-8 text. */
  unread?: string;
}

/**
 * The documents that any annotation in this source names, whatever its form or kind. Since this guards against
 * leaks, it also looks where scoring does not: in hidden files, inner zips, gzip and files that are not UTF-8.
 */
export function annotatedDocuments(source: Source, limits: Limits = defaultLimits): Annotated {
  const documents = new Set<string>();
  let unread: string | undefined;
  const budget = { ...limits };
  const search = (within: Source, depth: number): void => {
    const { entries = [], read } = unlessRefused(() => allEntries(within, budget)) ?? {};
    const files = unlessRefused(() => read?.(entries));
    if (!files || WORKBOOK.test(within.name)) unread ??= within.name;
    if (!files) return;
    budget.unpackedBytes -= files.reduce((sum, file) => sum + file.bytes.length, 0);
    for (const [index, file] of files.entries()) {
      const inner = isZip(file.bytes) ? file : gunzipped(file, budget);
      if (inner && depth < ARCHIVES_DEEP) {
        search(inner, depth + 1);
        continue;
      }
      for (const name of namedIn(file, entries[index] as Entry, limits)) documents.add(name);
      const matters = !isClutter(file.name) && ![file, within].some(({ name }) => FOR_THE_EYE.test(name));
      if (matters && file.bytes.includes(0)) unread ??= file.name;
    }
  };
  search(source, 1);
  return { documents: [...documents].sort(), unread };
}

function gunzipped({ name, bytes }: SourceFile, { unpackedBytes }: Limits): SourceFile | undefined {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return undefined;
  const maxOutputLength = Math.min(unpackedBytes, MOST_GUNZIPPED);
  try {
    return { name: name.replace(/\.gz$/i, ""), bytes: gunzipSync(bytes, { maxOutputLength }) };
  } catch {
    // Broken or too large: it counts as any other file that is not text.
    return undefined;
  }
}

function namedIn({ name, bytes }: SourceFile, entry: Entry, limits: Limits): string[] {
  // A spreadsheet's "Unicode Text" is UTF-16.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes.subarray(0, defaultLimits.unpackedBytes));
  if (STARTS_AS_GEONAMES.test(text)) return [];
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
