import { documentName } from "../identity/names.ts";
import type { Limits } from "../limits.ts";
import { Refusal } from "../problems.ts";
import type { Source } from "../values.ts";
import { splitLine } from "./cells.ts";
import { columnNames } from "./columns.ts";
import { openSource } from "./entries.ts";
import { decode, Lines } from "./lines.ts";

/** One name a line. */
export function readDocumentList(source: Source, limits: Limits): string[] {
  const { entries, read } = openSource(source, limits);
  const [file, ...others] = read(entries);
  if (!file || others.length > 0) {
    throw new Refusal("unreadable", "Expected one file, with a document's name on each line.", source.name);
  }
  const names: string[] = [];
  for (const lines = new Lines(file.name, decode(file), limits); lines.next(); ) {
    const name = documentName(splitLine(lines.line, "\t")[0] as string);
    const isHeader = names.length === 0 && (columnNames.document as readonly string[]).includes(name.toLowerCase());
    if (name !== "" && !isHeader) names.push(name);
  }
  return [...new Set(names)];
}
