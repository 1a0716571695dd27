import type { Limits } from "../limits.ts";
import { Refusal } from "../problems.ts";
import type { Annotation } from "../values.ts";
import { annotationsOf } from "./annotations.ts";
import { type Shape, shapeOf, spansShape } from "./columns.ts";
import { entryAt } from "./entries.ts";
import type { TextFile } from "./plain.ts";
import { readRows } from "./read-rows.ts";
import { isNamedAsTable } from "./table-files.ts";

const shapes = [spansShape, shapeOf({ kind: "document-codes" }), shapeOf({ kind: "document-classes" })];
const shapesWithHeader = shapes.map((shape): Shape => ({ ...shape, order: [] }));
/** A first line of two words with a tab between, or with numbers where a row has its offsets. */
const STARTS_AS_TABLE = /^(?:\S+\t\S+\s*(?:\n|$)|(?:[^\t,;\n]*[\t,;]){2,3}[\d.]+[\t,;][\d.]+(?:[\t,;\r\n]|$))/;
/** A row of GeoNames, whose id and name would pass for a document and its code. */
const STARTS_AS_GEONAMES = /^\d+\t(?:[^\t\n]*\t){3}-?[\d.]+\t-?[\d.]+\t(?:[^\t\n]*\t){12}/;

export interface AnyAnnotations {
  documents: string[];
  /** Its header says that it gives them mentions, codes or classes. */
  hasHeader: boolean;
  annotations(): Iterable<Annotation>;
}

/** What one file annotates if it is a table or BRAT, of whatever kind. Any other file annotates nothing. */
export function anyAnnotations({ name, text }: TextFile, limits: Limits): AnyAnnotations {
  const nothing = { documents: [], hasHeader: false, annotations: () => [] };
  if (STARTS_AS_GEONAMES.test(text)) return nothing;
  const file = { name, bytes: new TextEncoder().encode(text) };
  // Any prose with a comma would pass for a document and its code, so with no header the file must look like a table.
  const isTable = isNamedAsTable(entryAt(name, 0)) || STARTS_AS_TABLE.test(text);
  for (const shape of [...shapesWithHeader, ...(isTable ? shapes : [])]) {
    try {
      const { rows } = readRows(file, shape, limits, false);
      if (rows.length === 0) continue;
      return {
        documents: rows.documents(),
        hasHeader: !rows.isBrat && shapesWithHeader.includes(shape),
        *annotations() {
          const annotationAt = annotationsOf(rows, { kind: "mentions" });
          for (let row = 0; row < rows.length; row++) yield annotationAt(row);
        },
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return nothing;
}
