import fc from "fast-check";
import { expect, test } from "vitest";
import { NearTexts } from "./near-texts.ts";

function normalisedDistance(a: string[], b: string[]): number {
  let above = [...b.keys(), b.length];
  for (const [i, ours] of a.entries()) {
    const row = [i + 1];
    for (const [j, theirs] of b.entries())
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(ours !== theirs)));
    above = row;
  }
  return above[b.length] / Math.max(a.length, b.length, 1);
}

test.each([0, 0.1, 0.2 - 1e-7, 0.2, 0.35, 0.5])(
  "the index finds just what comparing every pair does, within %d",
  (greatest) => {
    const character = fc.constantFrom(..."abcdeñ 👦👧");
    const edits = fc.array(fc.tuple(fc.nat(45), fc.nat(1), fc.array(character, { maxLength: 1 })), { maxLength: 8 });
    fc.assert(
      fc.property(fc.array(character, { maxLength: 45, size: "max" }), fc.array(edits), (base, variants) => {
        const texts = variants.map((some) =>
          some.reduce((text, [at, cut, added]) => text.toSpliced(at, cut, ...added), base),
        );
        const index = new NearTexts(
          texts.map((text) => text.join("")),
          greatest,
        );
        for (const query of [base, ...texts]) {
          const all = texts.map((text, at) => ({ index: at, distance: normalisedDistance(query, text) }));
          const found = index.within(query.join("")).sort((a, b) => a.index - b.index);
          expect(found).toEqual(all.filter(({ distance }) => distance <= greatest));
        }
        if (texts.length > 0) index.remove(0);
        expect(index.within(texts[0]?.join("") ?? "").map((near) => near.index)).not.toContain(0);
      }),
      { seed: 1, numRuns: 200 },
    );
  },
);
