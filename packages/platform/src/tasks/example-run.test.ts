import { kinds, presets, resolveOptions, score } from "@goldrun/scoring";
import { expect, test } from "vitest";
import { inventedExample } from "./example-run.ts";

const specs = [
  // This one cannot be scored without a dump of GeoNames.
  ...Object.keys(presets).filter((name) => name !== "meddoplace/geonames"),
  ...kinds.map((kind) => ({ kind, ...(/mentions|classes/.test(kind) && { labels: ["A", "B"] }) })),
];

test.each(specs)("the invented example for %j is a run with no problem", (spec) => {
  const options = resolveOptions(spec);
  const file = { name: "example.tsv", bytes: new TextEncoder().encode(inventedExample(options)) };
  expect(score({ as: spec, gold: file, run: file }).problems).toEqual([]);
});
