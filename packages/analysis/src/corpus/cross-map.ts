import { type Annotation, codeKey, codeParts, hasLostDigits } from "@goldrun/scoring";
import { group } from "d3-array";
import { commonest } from "../counting.ts";
import type { Table } from "../tables/table.ts";

export interface CodeMapping {
  from: string;
  to: string;
}

export interface MappedAnnotation extends Annotation {
  original_code: string;
}

export interface CrossMapping {
  /** Those that have at least one mapped code. */
  annotations: MappedAnnotation[];
  counts: { mapped: number; partlyMapped: number; unmapped: number; damaged: number; withoutCode: number };
  /** The commonest first. */
  unmappedCodes: { code: string; count: number }[];
}

/** How tables say that there is none, and what a failed formula leaves. */
export const isNoCode = (cell: string): boolean =>
  /^(|-|none|null|nan|-?inf(inity)?|#?n\/?a|#[a-z/0]+[!?])$/i.test(cell.trim());

/** Replaces each code by all that it maps to. A composite is looked up whole, and failing that part by part. */
export function crossMap(annotations: Annotation[], mappings: CodeMapping[]): CrossMapping {
  const targets = group(
    mappings.filter(({ to }) => !isNoCode(to)),
    ({ from }) => codeKey(from),
  );
  const mapped: MappedAnnotation[] = [];
  const counts = { mapped: 0, partlyMapped: 0, unmapped: 0, damaged: 0, withoutCode: 0 };
  const unknown: string[] = [];
  for (const annotation of annotations) {
    const { code = "" } = annotation;
    const parts = targets.has(codeKey(code)) && code ? [codeKey(code)] : codeParts(code);
    const lacking = parts.filter((part) => !targets.has(part));
    const codes = new Set(parts.flatMap((part) => targets.get(part)?.flatMap(({ to }) => codeParts(to)) ?? []));
    unknown.push(...lacking.filter((part) => !hasLostDigits(part)));
    if (parts.length === 0) counts.withoutCode += 1;
    else if (codes.size === 0 && hasLostDigits(code)) counts.damaged += 1;
    else if (codes.size === 0) counts.unmapped += 1;
    else {
      counts[lacking.length > 0 ? "partlyMapped" : "mapped"] += 1;
      mapped.push({ ...annotation, code: [...codes].join("+"), original_code: code });
    }
  }
  const unmappedCodes = commonest(unknown, String).map(([code, { length }]) => ({ code, count: length }));
  return { annotations: mapped, counts, unmappedCodes };
}

export function crossMapTables({ counts, unmappedCodes }: CrossMapping): Table[] {
  const outcomes = {
    Mapped: counts.mapped,
    "Mapped in part: a composite lost some of its codes": counts.partlyMapped,
    "Left out: its code is not mapped": counts.unmapped,
    "Left out: a spreadsheet has rounded its code": counts.damaged,
    "Left out: it has no code": counts.withoutCode,
  };
  return [
    {
      caption: "Cross-mapping",
      columns: [{ header: "Outcome" }, { header: "Annotations", format: "integer" }],
      rows: Object.entries(outcomes).map((cells) => ({ cells })),
    },
    {
      caption: "The commonest codes that are not mapped",
      columns: [{ header: "Code" }, { header: "Times", format: "integer" }],
      rows: unmappedCodes.slice(0, 10).map(({ code, count }) => ({ cells: [code, count] })),
      empty: "None.",
    },
  ];
}
