import { metricOfDocuments, type Tally } from "@goldrun/scoring";
import fc from "fast-check";
import { expect, test } from "vitest";
import { resampledDistances } from "./distances.ts";

const km = fc.oneof(
  fc.constantFrom(0, 20039),
  fc.integer({ min: 0, max: 5 }),
  fc.double({ min: 0, max: 20039, noNaN: true }),
);
const document = fc.record({
  mentions: fc.array(fc.tuple(km, km), { maxLength: 5 }),
  weight: fc.integer({ min: 0, max: 3 }),
  swapped: fc.integer({ min: 0, max: 1 }),
});

test.each(["median", "auc"] as const)("a sample's or a swap's %s is that of its documents", (formula) => {
  const property = fc.property(fc.array(document, { minLength: 1, maxLength: 12 }), (documents) => {
    const [a, b] = [0, 1].map((run): Tally => {
      const distances = documents.map(({ mentions }) => mentions.map((both) => both[run]));
      return { metric: formula, formula, width: 0, counts: [], distances };
    });
    const [one, other] = [a, b].map(resampledDistances);
    const sample = documents.flatMap(({ weight }, document) => Array(weight).fill({ tally: a, document }));
    expect(one.weighted(Int32Array.from(documents, ({ weight }) => weight))).toBeCloseTo(metricOfDocuments(sample), 9);

    // An earlier trial must leave nothing behind.
    for (const turned of [1, 0]) {
      const swapped = Int32Array.from(documents, ({ swapped }) => swapped ^ turned);
      for (const run of [one, other]) run.split(swapped);
      const mixed = documents.map((_, document) => ({ tally: swapped[document] ? b : a, document }));
      expect(one.mixedWith(other)).toBeCloseTo(metricOfDocuments(mixed), 9);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});
