import { expect, test } from "vitest";
import { seededRandom } from "../learning/random.ts";
import { clusterWords } from "./word-classes.ts";

test("words that keep the same company share a class", () => {
  // Words 0-3 are followed by 4-7, those by 8-11, and those by 0-3 again.
  const random = seededRandom(1);
  const stream = Int32Array.from({ length: 3000 }, (_, at) => 4 * (at % 3) + Math.floor(4 * random()));
  const [classOf] = clusterWords(stream, 12, [3]);
  expect([0, 4, 8].map((first) => new Set(classOf.subarray(first, first + 4)).size)).toEqual([1, 1, 1]);
  expect(new Set(classOf).size).toBe(3);
});
