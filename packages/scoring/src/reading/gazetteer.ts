import { codeParts } from "../identity/codes.ts";
import { type Limits, tooLarge } from "../limits.ts";
import { Refusal } from "../problems.ts";
import type { Source } from "../values.ts";
import type { Shape } from "./columns.ts";
import { openSource } from "./entries.ts";
import { decode, Lines } from "./lines.ts";
import { readTable } from "./table.ts";
import { tablesIn } from "./table-files.ts";

export interface Gazetteer {
  /** Each row that has a term, in the file's order. */
  terms: { code: string; term: string }[];
  /** Every code, as `codeParts` spells it. */
  codes: ReadonlySet<string>;
}

const gazetteerShape: Shape = { required: ["code"], order: ["code", "term"] };

export function readGazetteer(source: Source, limits: Limits): Gazetteer {
  const terms: Gazetteer["terms"] = [];
  const codes = new Set<string>();
  let rows = 0;
  for (const table of tablesIn(openSource(source, limits), gazetteerShape)) {
    readTable(new Lines(table.name, decode(table), limits), gazetteerShape, {
      row(cells, at) {
        if (++rows > limits.rows) throw tooLarge("rows", limits, source.name);
        const code = cells[at.code]?.trim() ?? "";
        const term = cells[at.term]?.trim();
        for (const part of codeParts(code)) codes.add(part);
        if (term) terms.push({ code, term });
      },
      // A line with no code adds nothing to a gazetteer, and takes nothing from it.
      skip: () => undefined,
    });
  }
  if (codes.size === 0)
    throw new Refusal("empty", "There is no code here. Expected a table of code and term.", source.name);
  return { terms, codes };
}

/** Whether any code of the cell is not in the gazetteer. */
export function isOutside({ codes }: Gazetteer, cell: string): boolean {
  return codeParts(cell).some((part) => !codes.has(part));
}
