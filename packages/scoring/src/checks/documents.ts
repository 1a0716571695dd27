import { closest } from "fastest-levenshtein";

import { count, list, quote } from "../problems.ts";
import type { Rows } from "../reading/rows.ts";
import type { Problem } from "../values.ts";

type Documents = ReadonlySet<string> | ReadonlyMap<string, unknown>;

/** How many known names are searched for the one most like an unknown name. */
const NAMES_COMPARED = 5000;

/** A row names its document, and so does an empty file. */
export function namesAny(rows: Rows, known: Documents[]): boolean {
  return rows.documents().some((name) => known.some((documents) => documents.has(name)));
}

export function unknownDocuments(rows: Rows, known: Documents[], among: string): Problem[] {
  const unknown = rows.document.where(rows.all, (name) => !known.some((documents) => documents.has(name)));
  const [first] = unknown;
  if (first === undefined) return [];
  const found = rows.document.at(first);
  const names = known.flatMap((documents) => [...documents.keys()]).slice(0, NAMES_COMPARED);
  const example = `Found ${quote(found)}, and expected a name such as ${quote(closest(found.slice(0, 200), names) ?? "")}.`;
  if (!namesAny(rows, known)) {
    const message = `No document here is among ${among}. ${example} Check that this is the right set of documents, and that each has its released name.`;
    return [rows.problem("error", "unknown-documents", unknown, message)];
  }
  const documents = new Set(unknown.map((row) => rows.document.ids[row] as number)).size;
  const message = `${count(documents, "document is", "documents are")} not among ${among}, in ${count(unknown.length, "row")}. ${example} Correct the names, or remove the rows.`;
  return [rows.problem("warning", "unknown-documents", unknown, message)];
}

export function lowCoverage(rows: Rows, released: Documents): Problem[] {
  const hasRow = new Uint8Array(rows.document.names.all.length);
  for (const id of rows.document.ids) hasRow[id] = 1;
  const without = [...released.keys()].filter((name) => !hasRow[rows.document.names.find(name) ?? 0]);
  const covered = released.size - without.length;
  if (covered * 2 >= released.size) return [];
  const message = `Only ${count(covered, "document")} of the ${released.size} released ${covered === 1 ? "has" : "have"} a prediction. There is none for ${list(without, 3)}. Any of them may be scored, so run your system on all of them.`;
  return [{ severity: "warning", code: "low-coverage", file: rows.name, message, count: without.length }];
}
