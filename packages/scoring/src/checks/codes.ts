import { codeKey, codeParts, hasLostDigits } from "../identity/codes.ts";

import { locator } from "../metrics/distances.ts";
import { quote, rowsHave } from "../problems.ts";
import { isOutside } from "../reading/gazetteer.ts";
import type { Rows } from "../reading/rows.ts";
import type { Released } from "../released.ts";
import type { Problem } from "../values.ts";

export function codeProblems(rows: Rows, answering: Int32Array, released: Released): Problem[] {
  const { ignoreCode = "" } = released.options;
  const ignored = codeKey(ignoreCode);
  const coded = rows.code.where(answering, (cell) => cell !== "" && (ignored === "" || codeKey(cell) !== ignored));
  return [...outsideGazetteer(rows, coded, released), ...unlocated(rows, coded, released), ...damaged(rows, coded)];
}

function outsideGazetteer(rows: Rows, coded: Int32Array, { gazetteer, options }: Released): Problem[] {
  if (!gazetteer) return [];
  const outside = rows.code.where(coded, (cell) => isOutside(gazetteer, cell));
  const [first] = outside;
  if (first === undefined) return [];
  const [example = ""] = gazetteer.codes;
  const found = quote(rows.code.at(first));
  if (!coded.some(rows.code.test((cell) => codeParts(cell).some((part) => gazetteer.codes.has(part))))) {
    const message = `No code here is in the gazetteer. Found ${found}, and expected a code such as ${quote(example)}. Check that the column holds codes, written as the gazetteer writes them.`;
    return [rows.problem("error", "unknown-code", outside, message)];
  }
  const consequence = options.outsideGazetteer === "keep" ? "scored as they are" : "dropped";
  const message = `${rowsHave(outside.length)} a code that is not in the gazetteer, such as ${found}. Such rows are ${consequence}. Use the gazetteer's codes, such as ${quote(example)}.`;
  return [rows.problem("warning", "unknown-code", outside, message)];
}

function unlocated(rows: Rows, coded: Int32Array, released: Released): Problem[] {
  const locate = locator(released);
  if (!locate) return [];
  const unknown = rows.code.where(coded, (cell) => !locate(cell));
  const [first] = unknown;
  if (first === undefined) return [];
  const isOfGeoNames = released.options.places === "geonames";
  const expected = isOfGeoNames ? "an id from the task's GeoNames dump" : "a full Plus Code, such as 8FH49R2C+7Q";
  const message = `${rowsHave(unknown.length)} a code that cannot be located, such as ${quote(rows.code.at(first))}. Each counts as half the way round the Earth. Give ${expected}.`;
  return [rows.problem("warning", "unknown-code", unknown, message)];
}

function damaged(rows: Rows, coded: Int32Array): Problem[] {
  const rounded = rows.code.where(coded, hasLostDigits);
  const [first] = rounded;
  if (first === undefined) return [];
  const message = `${rowsHave(rounded.length)} a code that a spreadsheet has turned into a number, such as ${quote(rows.code.at(first))}. Its last digits are lost. Write the file again with the codes as text (dtype=str in pandas).`;
  return [rows.problem("warning", "damaged-code", rounded, message)];
}
