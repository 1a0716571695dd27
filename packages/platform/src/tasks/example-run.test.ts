import { kinds, presets, resolveOptions, validate } from "@goldrun/scoring";
import { expect, test } from "vitest";
import { inventedExample } from "./example-run.ts";

const specs = [
  ...Object.keys(presets),
  ...kinds.map((kind) => ({ kind, ...(/mentions|classes/.test(kind) && { labels: ["A", "B"] }) })),
];

test.each(specs)("the invented example for %j is a run with no problem", (spec) => {
  const options = resolveOptions(spec);
  const file = { name: "example.tsv", bytes: new TextEncoder().encode(inventedExample(options)) };
  expect(validate({ as: spec, run: file }).problems).toEqual([]);
});
