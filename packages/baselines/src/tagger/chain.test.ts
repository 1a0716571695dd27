import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../learning/random.ts";
import { Chain, type Span, tagsOf } from "./chain.ts";

/** Every way to mark mentions in the tokens from `from` on. */
function markings(from: number, length: number, labels: number): Span[][] {
  if (from === length) return [[]];
  const all = markings(from + 1, length, labels);
  for (let to = from + 1; to <= length; to++) {
    for (let label = 0; label < labels; label++)
      all.push(...markings(to, length, labels).map((rest) => [{ from, to, label }, ...rest]));
  }
  return all;
}

test("probabilities of mentions and of steps are those found by listing every marking", () => {
  const sizes = [fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 2 }), fc.integer()] as const;
  const property = fc.property(...sizes, (length, labels, seed) => {
    const random = seededRandom(seed);
    const chain = new Chain(labels, length);
    for (const values of [chain.steps, chain.factors]) values.set(values.map(() => Math.exp(4 * random())));
    const mass = new Map<string, number>();
    const steps = new Float64Array(chain.steps.length);
    let total = 0;
    for (const spans of markings(0, length, labels)) {
      const tags = [...tagsOf(spans, length)];
      const taken = tags.slice(1).map((tag, at) => chain.step(tags[at], tag));
      const factors = [
        ...tags.map((tag, at) => chain.factors[at * chain.tags + tag]),
        ...taken.map((step) => chain.steps[step]),
      ];
      const weight = factors.reduce((product, factor) => product * factor);
      total += weight;
      for (const step of taken) steps[step] += weight;
      for (const key of spans.map(({ from, to, label }) => `${from} ${to} ${label}`))
        mass.set(key, (mass.get(key) ?? 0) + weight);
    }

    const expected = new Float64Array(chain.steps.length);
    chain.solve(length, expected);
    for (const [step, weight] of steps.entries()) expect(expected[step]).toBeCloseTo(weight / total, 9);
    const found = chain.spans(0.05).map(({ from, to, label, probability }) => [`${from} ${to} ${label}`, probability]);
    const likely = [...mass].filter(([, weight]) => weight / total >= 0.05);
    expect(Object.fromEntries(found)).toEqual(
      Object.fromEntries(likely.map(([key, weight]) => [key, expect.closeTo(weight / total, 9)])),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
