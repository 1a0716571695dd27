import { expect, test } from "vitest";
import { sharing } from "./frequent-read.ts";

test("callers share a read, but never one that began before they asked", async () => {
  let [stored, reads] = [1, 0];
  const read = sharing(async () => {
    reads += 1;
    const seen = stored;
    await new Promise(setImmediate);
    if (seen === 3) throw new Error("down");
    return seen;
  });
  const first = read({ key: "a" });
  stored = 2;
  expect(await Promise.all([first, read({ key: "a" }), read({ key: "a" })])).toEqual([1, 2, 2]);
  expect(reads).toBe(2);

  stored = 3;
  const failing = read({ key: "a" });
  stored = 4;
  const after = read({ key: "a" });
  await expect(failing).rejects.toThrow("down");
  expect([await after, await read({ key: "a" })]).toEqual([4, 4]);
});
