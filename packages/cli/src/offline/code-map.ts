import { type CodeMapping, isNoCode } from "@goldrun/analysis";
import { type Annotation, codeKey, codeParts, hasLostDigits } from "@goldrun/scoring";
import { WrongCall } from "../wrong-call.ts";
import { filled, readSideTable } from "./side-table.ts";

export type PlacedMapping = CodeMapping & { place: string };

const MOST_WARNINGS = 10;
/** A shorter number could be another code's digits by chance. */
const LONG_NUMBER = /^\d{6,}$/;

export function readCodeMap(path: string, fromColumn: string, toColumn: string): PlacedMapping[] {
  return readSideTable(path, [fromColumn, toColumn]).map((row) => {
    const [from, to] = [filled(row, fromColumn), row.get(toColumn) ?? ""];
    const damaged = [from, to].find(hasLostDigits);
    if (damaged) {
      throw new WrongCall(
        `${row.place}: a spreadsheet has made a code into ${JSON.stringify(damaged)}. Save the column as text.`,
      );
    }
    return { from, to, place: row.place };
  });
}

/** Names the damaged cells, on either side, that would otherwise pass for codes with no mapping. */
export function damageWarnings(path: string, annotations: Annotation[], mappings: PlacedMapping[]): string[] {
  const mapped = new Set(mappings.map(({ from }) => codeKey(from)));
  const codes = new Set(annotations.flatMap(({ code = "" }) => codeParts(code)));
  const inMap = mappings.flatMap(({ from, place }) => {
    const [cell, digits] = [JSON.stringify(from), from.normalize("NFKC").replace(/\D/g, "")];
    if (codes.has(codeKey(from))) return [];
    if (isNoCode(from)) return `${place}: warning: ${cell} is no code, so this row maps nothing. Restore its code.`;
    const isMeant = LONG_NUMBER.test(digits) && codes.has(digits) && !mapped.has(digits);
    return isMeant ? `${place}: warning: ${cell} does not match ${digits}. If it should, write only that.` : [];
  });
  const rounded = annotations
    .filter(({ code = "" }) => hasLostDigits(code))
    .map(({ code, document, start }) => {
      const where = `${JSON.stringify(document)}${start === undefined ? "" : ` at ${start}`}`;
      return `${path}: warning: a spreadsheet has made a code into ${JSON.stringify(code)}, in ${where}. Restore it, and save the column as text.`;
    });
  const all = [...inMap, ...rounded];
  const more = all.length - MOST_WARNINGS;
  return more > 0 ? [...all.slice(0, MOST_WARNINGS), `And ${more} more like these.`] : all;
}
