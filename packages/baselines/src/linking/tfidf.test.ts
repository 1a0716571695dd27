import fc from "fast-check";
import { expect, test } from "vitest";
import { wordsOf } from "../text/tokens.ts";
import { letterGrams, tfidf } from "./tfidf.ts";

function slowSimilarities(terms: string[], mention: string): number[] {
  const gramsOf = (text: string): string[] => [...new Set(wordsOf(text).flatMap(letterGrams))];
  const all = terms.map(gramsOf);
  const weight = (gram: string): number =>
    (1 + Math.log((1 + terms.length) / (1 + all.filter((grams) => grams.includes(gram)).length))) ** 1.5;
  const mass = (grams: string[]): number => grams.reduce((sum, gram) => sum + weight(gram), 0);
  const own = gramsOf(mention);
  return all.map((grams) => mass(grams.filter((gram) => own.includes(gram))) / Math.sqrt(mass(grams) * mass(own)) || 0);
}

const phrase = fc.string({ unit: fc.constantFrom(..."abÁc -"), maxLength: 12 });

test("the index finds the terms that comparing with every one finds", () => {
  const property = fc.property(
    fc.array(phrase, { maxLength: 40, size: "max" }),
    fc.array(phrase, { maxLength: 4 }),
    (terms, mentions) => {
      const search = tfidf(letterGrams)(terms);
      for (const mention of mentions) {
        const slow = slowSimilarities(terms, mention);
        const best = slow
          .filter((similarity) => similarity > 0)
          .sort((a, b) => b - a)
          .slice(0, 3);
        const found = search(mention, 3);
        expect(found.map(({ similarity }) => similarity)).toEqual(
          best.map((similarity) => expect.closeTo(similarity, 5)),
        );
        for (const { term, similarity } of found) expect(similarity).toBeCloseTo(slow[term], 5);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a search that is cut short follows the rare pieces, and still counts the common ones", () => {
  const terms = [...Array.from({ length: 200 }, (_, i) => `dolor ${i}`), "ciatico", "dolor ciatico"];
  const [first] = tfidf(letterGrams, 20)(terms)("dolor ciático", 1);
  expect(first).toEqual({ term: 201, similarity: expect.closeTo(1, 5) });
});
