import { metricOfDocuments, type Tally } from "@goldrun/scoring";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scorer } from "./bootstrap.ts";
import { swappedDifferences } from "./swapped-differences.ts";
import { Swaps } from "./swaps.ts";

const km = fc.oneof(
  fc.constantFrom(0, 20039),
  fc.integer({ min: 0, max: 5 }),
  fc.double({ min: 0, max: 20039, noNaN: true }),
);
const counts = fc.array(fc.nat(4), { minLength: 6, maxLength: 6 });
const document = fc.record({
  mentions: fc.array(fc.tuple(km, km), { maxLength: 5 }),
  counts: fc.tuple(counts, counts),
  weight: fc.nat(3),
  swapped: fc.tuple(fc.nat(1), fc.nat(1), fc.constant(1)),
});

test.each([
  ["sum", 1],
  ["ratio", 2],
  ["macro", 6],
  ["median", 0],
  ["auc", 0],
] as const)("a sample's or a swap's %s is that of its documents", (formula, width) => {
  const property = fc.property(fc.array(document, { minLength: 1, maxLength: 40, size: "max" }), (documents) => {
    const [a, b] = [0, 1].map((run): Tally => {
      const distances = width ? undefined : documents.map(({ mentions }) => mentions.map((both) => both[run]));
      const counts = documents.flatMap((one) => one.counts[run].slice(0, width));
      return { metric: formula, formula, width, counts, distances };
    });
    const sample = documents.flatMap(({ weight }, document) => Array(weight).fill({ tally: a, document }));
    const weights = Int32Array.from(documents, ({ weight }) => weight);
    expect(scorer([b, a], a)(weights)[1]).toBeCloseTo(metricOfDocuments(sample), 9);

    const swaps = new Swaps(3, documents.length, (trial, document) => documents[document].swapped[trial]);
    const differencesOf = swappedDifferences([a, b], a)(swaps);
    const differences = [...differencesOf(0, 1, 0)];
    // A batch is passed over only if none of its trials is a hit.
    expect(differencesOf(0, 1, Math.max(...differences.map(Math.abs)))).toHaveLength(3);
    differences.forEach((difference, trial) => {
      const mixed = (own: Tally, other: Tally): number =>
        metricOfDocuments(
          documents.map(({ swapped }, document) => ({ tally: swapped[trial] ? other : own, document })),
        );
      expect(difference).toBeCloseTo(mixed(a, b) - mixed(b, a), 9);
    });
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
