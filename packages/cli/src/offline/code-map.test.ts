import { expect, test } from "vitest";
import { damageWarnings } from "./code-map.ts";

const warned = (code: string, from: string) =>
  damageWarnings("gold.tsv", [{ document: "a", start: 3, code }], [{ from, to: "R50.9", place: "map.csv:2" }]);

test.each(["386,661,006", "approx. 386661006", "３８６６６１００６", "#REF!", "NaN"])(
  "a row from %s is named",
  (from) => {
    expect(warned("386661006", from)).toEqual([expect.stringContaining(`map.csv:2: warning: "${from}"`)]);
  },
);

test("a rounded code in the annotations is named", () => {
  expect(warned("1.47E+016", "1")).toEqual([expect.stringContaining('"1.47E+016", in "a" at 3')]);
});

test.each(["386661006", "386661006.0", "49727002", "R50.9"])("a row from %s is sound", (from) => {
  expect(warned("386661006+509", from)).toEqual([]);
});
