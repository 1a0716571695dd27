import { codeParts } from "../identity/codes.ts";
import { composed } from "../identity/names.ts";
import type { Side } from "../matching/select.ts";
import { isDropped } from "../options/options.ts";
import type { Released } from "../released.ts";
import { NearTexts } from "./near-texts.ts";

const LEAST_DISTANCE = 0.2;
/** No two texts within the limit on a line have a distance between this and the least. */
const JUST_UNDER_LEAST = LEAST_DISTANCE - 1e-7;

/** For each slice, a 1 for each gold item in it. */
export type Slices = Record<string, Uint8Array>;

export function slicesOf(gold: Side, { options, train, gazetteer }: Released): Slices {
  const isLinking = options.kind === "given-codes" || (options.kind === "linked-mentions" && !options.endToEnd);
  if (!isLinking || (!train && !gazetteer)) return {};
  const { rows } = gold.keys;
  const texts = Array.from(gold.items.rows, (row) => comparable(rows.text[row] ?? ""));
  const filtered = (name: string, known: string[]): Slices =>
    known.length > 0 && texts.some(Boolean) ? filteredBy(name, texts, known) : {};

  const slices: Slices = {};
  if (train) {
    const mentions = train.filter(({ label = "" }) => !isDropped(options, label));
    const codes = new Set(mentions.flatMap(({ code = "" }) => codeParts(code)));
    const isUnseen = rows.code.test((cell) => codeParts(cell).some((part) => !codes.has(part)));
    const known = mentions.flatMap(({ text }) => text ?? []);
    Object.assign(slices, filtered("train", known));
    slices["unseen-codes"] = Uint8Array.from(gold.items.rows, (row) => Number(isUnseen(row)));
  }
  return { ...slices, ...filtered("dictionary", gazetteer?.terms.map(({ term }) => term) ?? []) };
}

function comparable(text: string): string {
  return composed(text.toLowerCase());
}

function filteredBy(name: string, texts: string[], known: string[]): Slices {
  const terms = known.map(comparable);
  const unseen = new Set(texts);
  for (const term of terms) unseen.delete(term);

  // The gold is far smaller than a gazetteer, so it is the side that is indexed.
  const indexed = [...unseen];
  const index = new NearTexts(indexed, JUST_UNDER_LEAST);
  const far = new Set(indexed);
  for (const term of terms) {
    for (const near of index.within(term)) {
      far.delete(indexed[near.index] as string);
      index.remove(near.index);
    }
  }
  const among = (kept: Set<string>): Uint8Array => Uint8Array.from(texts, (text) => Number(kept.has(text)));
  return { [`${name}-filtered`]: among(unseen), [`${name}-filtered-${LEAST_DISTANCE}`]: among(far) };
}
