import fc from "fast-check";
import { expect, test } from "vitest";
import { allRows, sortItems } from "../identity/items.ts";
import { matchOverlaps } from "./overlap.ts";

type Mention = [document: number, label: number, start: number, end: number];

function byAugmentingPaths(gold: Mention[], run: Mention[]): number {
  const partners = new Map<Mention, Mention>();
  const augment = (one: Mention, seen: Set<Mention>): boolean =>
    run.some((other) => {
      if (seen.has(other) || one[0] !== other[0] || one[1] !== other[1] || one[2] >= other[3] || other[2] >= one[3])
        return false;
      const taken = partners.get(other);
      seen.add(other);
      if (taken && !augment(taken, seen)) return false;
      partners.set(other, one);
      return true;
    });
  return gold.filter((one) => augment(one, new Set())).length;
}

test("the sweep finds a matching as large as augmenting paths do", () => {
  const mention = fc
    .tuple(fc.nat(1), fc.nat(1), fc.nat(20), fc.nat(8))
    .map(([d, l, start, more]): Mention => [d, l, start, start + 1 + more]);
  const mentions = fc.array(mention, { maxLength: 40, size: "max" });
  const items = (some: Mention[]) =>
    sortItems(
      allRows(some.length),
      [0, 1, 2, 3].map((column) => Int32Array.from(some, (one) => one[column] as number)),
    );
  fc.assert(
    fc.property(mentions, mentions, (gold, run) => {
      let pairs = 0;
      matchOverlaps(items(gold), items(run), () => pairs++);
      expect(pairs).toBe(byAugmentingPaths(gold, run));
    }),
    { seed: 1, numRuns: 500 },
  );
});
