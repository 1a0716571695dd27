import { expect, test, vi } from "vitest";
import { perRevision } from "./revision-cache.ts";

const [task, board] = [{ revision: "first" }, { id: "board" }];

test("a crowd that asks at once has one build, and a new revision has another", async () => {
  const build = vi.fn(async () => ({ rows: 1 }));
  const at = perRevision(build, ({ rows }) => rows);
  const answers = await Promise.all(Array.from({ length: 20 }, () => at({}, task, board, "a")));
  expect([new Set(answers).size, build.mock.calls.length]).toEqual([1, 1]);
  expect(await at({}, task, board, "b")).not.toBe(answers[0]);
});

test("a build that fails is tried again, and one too large to keep is still given", async () => {
  const build = vi.fn(async () => ({ rows: 1e6 })).mockRejectedValueOnce(new Error("No database"));
  const at = perRevision(build, ({ rows }) => rows);
  await expect(at({}, task, board, "a")).rejects.toThrow("No database");
  expect(await at({}, task, board, "a")).toEqual({ rows: 1e6 });
});
