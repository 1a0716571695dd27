import type { SourceFile } from "../values.ts";
import { splitLine } from "./cells.ts";
import { allColumns, positionsInHeader, type Shape } from "./columns.ts";
import type { Entries, Entry } from "./entries.ts";

const TABLE_EXTENSIONS = ["tsv", "csv", "tab", "jsonl", "ndjson"];
/** Files that are tables only if they have a header. */
const MAYBE_TABLE_EXTENSIONS = ["txt", "json", "out", "dat", ""];

export function isNamedAsTable({ extension }: Entry): boolean {
  return TABLE_EXTENSIONS.includes(extension);
}

/** The files of a folder or zip that are tables, or else the file that was given on its own. */
export function tablesIn({ entries, isLoneFile, read }: Entries, shape: Shape): SourceFile[] {
  if (isLoneFile) return read(entries);
  const candidates = entries.filter(
    (entry) => isNamedAsTable(entry) || MAYBE_TABLE_EXTENSIONS.includes(entry.extension),
  );
  return read(candidates).filter((file, index) => isNamedAsTable(candidates[index] as Entry) || hasHeader(file, shape));
}

const lenient = new TextDecoder();

/** One of the first lines names the table's key and another column. */
export function hasHeader({ bytes }: SourceFile, shape: Shape): boolean {
  const opening = lenient.decode(bytes.subarray(0, 2000));
  const namesColumns = (cells: string[]): boolean => {
    const positions = positionsInHeader(cells, shape);
    const named = allColumns.filter((column) => positions[column] >= 0);
    return named.length >= 2 && named.includes(shape.required[0] ?? "document");
  };
  if (/^\s*[[{]/.test(opening)) {
    return namesColumns(Array.from(opening.matchAll(/"(\w+)"\s*:/g), (key) => key[1] as string));
  }
  return opening
    .split(/[\r\n]+/, 10)
    .filter((line) => /(?:^|[\t,;])[ "#]*(?:filename|document|doc|id|code)[ "]*(?:[\t,;]|$)/i.test(line))
    .some((line) => ["\t", ",", ";"].some((delimiter) => namesColumns(splitLine(line, delimiter))));
}
