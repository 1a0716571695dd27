import { expect, test } from "vitest";
import { parseTaskFile } from "./task-file.ts";

const task = (phase = {}, subtask = {}, top = {}) => ({
  slug: "notes",
  title: "Notes",
  subtasks: { ner: { score: "symptemist/ner", ...subtask } },
  phases: { test: { gold: { ner: "gold.tsv" }, ...phase } },
  ...top,
});

test("the defaults are the safe ones, and a parsed document parses to itself", () => {
  const { document } = parseTaskFile(task());
  expect(document).toMatchObject({
    registration: "approval",
    phases: { test: { scores: "blind", runs: 5, lateRuns: 0, official: true } },
  });
  expect(parseTaskFile(document).document).toEqual(document);
});

test.each([
  [task({ latRuns: 1 }), "phases.test.latRuns", "Did you mean `lateRuns`?"],
  [task({ closes: "2027-03-15" }), "phases.test.closes", "no time zone"],
  [task({ scores: "hidden" }), "phases.test.scores", "blind, own, live"],
  [task({ runs: 0 }), "phases.test.runs", "at least 1"],
  [task({ runs: "many" }), "phases.test.runs", "unlimited"],
  [task({ gold: { linking: "gold.tsv" } }), "phases.test.gold.linking", "not a sub-task"],
  [task({ texts: { linking: "texts.zip" } }), "phases.test.texts.linking", "no gold in this phase"],
  [task({}, { score: "symptemist/nerr" }), "subtasks.ner.score", "symptemist/ner"],
  [task({}, { score: undefined }), "subtasks.ner.score", "Say how"],
  [task({}, { score: { extends: "symptemist/ner", lables: ["A"] } }), "subtasks.ner.score.lables", "lables"],
  [task({}, { baselines: ["bert"] }), "subtasks.ner.baselines.0", "vocabulary-transfer"],
  [task({}, {}, { files: [{ path: "a.pdf", form: "2027-01-01 AoE" }] }), "files.0.form", "Did you mean `from`?"],
  [task({}, {}, { slug: "My Task" }), "slug", "lower-case"],
  [["a list"], "", "Give keys"],
])("a mistake is named with its key: %# %s", (value, key, advice) => {
  const { document, findings } = parseTaskFile(value);
  expect(document).toBeUndefined();
  expect(findings.map((found) => found.path.join("."))).toEqual([key]);
  expect(findings[0].message).toContain(advice);
});
