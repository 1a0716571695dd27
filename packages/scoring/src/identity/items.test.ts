import fc from "fast-check";
import { expect, test } from "vitest";
import { allRows, sortItems } from "./items.ts";

test("the radix sort gives what a stable comparison sort does", () => {
  const value = fc.oneof(fc.integer(), fc.integer({ min: -2, max: 2 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(value, value), { maxLength: 200, size: "max" }), (pairs) => {
      const columns = [0, 1].map((column) => Int32Array.from(pairs, (pair) => pair[column] as number));
      const expected = [...pairs.entries()].sort(([, a], [, b]) => a[0] - b[0] || a[1] - b[1]).map(([row]) => row);
      expect([...sortItems(allRows(pairs.length), columns).rows]).toEqual(expected);
    }),
    { seed: 1 },
  );
});
