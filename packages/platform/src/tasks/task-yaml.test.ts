import { expect, test } from "vitest";
import { error } from "./finding.ts";
import { findingLine, readTaskYaml } from "./task-yaml.ts";

const TASK = `slug: notes
title: Notes
subtasks:
  ner: &ner
    score: symptemist/ner
    train:
      - a.tsv
      - b.tsv
  more:
    <<: *ner
    title: More
phases:
  test:
    runs: 3
    gold: { ner: &gold gold.tsv, more: *gold }
`;

const linesOf = (content: string | Uint8Array) => readTaskYaml(content).findings.map((found) => findingLine(found));

test("anchors and merges are filled in", () => {
  const { document, findings } = readTaskYaml(TASK);
  expect(findings).toEqual([]);
  expect(document?.subtasks.more).toMatchObject({ title: "More", train: ["a.tsv", "b.tsv"] });
  expect(document?.phases.test).toMatchObject({ runs: 3, gold: { ner: "gold.tsv", more: "gold.tsv" } });
});

test("a file as Windows saves it is the same task", () => {
  const saved = Buffer.from(`\ufeff${TASK.replaceAll("\n", "\r\n")}`);
  expect(readTaskYaml(saved).document).toEqual(readTaskYaml(TASK).document);
});

test("a title or a label that looks like a number stays as it was written", () => {
  const written = TASK.replace("Notes", "2027").replace("symptemist/ner", "{ kind: mentions, labels: [01, true] }");
  expect(readTaskYaml(written).document).toMatchObject({
    title: "2027",
    subtasks: { ner: { score: { labels: ["01", "true"] } } },
  });
});

test.each([
  ["a repeated key", TASK.replace("    runs: 3\n", "$&$&"), /^task.yaml:15: This key is given twice/],
  ["a tab", TASK.replace("    runs", "\truns"), /^task.yaml:14: .*tab/],
  ["a mark inside", TASK.replace("title: Notes", "\ufeff$&"), /^task.yaml:2: .*byte-order mark/],
  ["a no-break space", TASK.replace("runs: 3", "runs:\u00a03"), /^task.yaml:14: .*no-break/],
  ["UTF-16", Buffer.from(TASK, "utf16le"), /^task.yaml:1: .*UTF-8/],
  ["Latin-1", Buffer.from(TASK.replace("More", "Más"), "latin1"), /^task.yaml:11: .*UTF-8/],
  ["a colon in a title", TASK.replace("Notes", "Notes: a task"), /^task.yaml:2: .*quotes/],
  ["a # in a title", TASK.replace("Notes", "Notes #3"), /^task.yaml:2: warning: .*only "Notes"/],
  ["an alias with no anchor", TASK.replace("*gold", "*glod"), /^task.yaml:15: No &glod/],
  ["a second document", `${TASK}---\nslug: other\n`, /^task.yaml:16: A second document/],
  ["a misspelt key", TASK.replace("runs", "rnus"), /^task.yaml:14: phases.test.rnus: .*`runs`/],
  ["an empty file", "", /^task.yaml:1: Give keys/],
])("%s is named with its line", (_slip, content, expected) => {
  expect(linesOf(content)).toEqual([expect.stringMatching(expected)]);
});

test("a later finding gets the line of its key, or of the nearest key above", () => {
  const { locate } = readTaskYaml(TASK);
  const inData = { ...error("x", ["subtasks", "ner", "train", 1], "Wrong."), file: "b.tsv", line: 7 };
  expect(findingLine(locate(inData))).toBe("task.yaml:8: subtasks.ner.train.1: b.tsv:7: Wrong.");
  expect(locate(error("x", ["phases", "test", "opens"], "")).keyLine).toBe(13);
});

test.each(["- ", "? ", "["])("%j nested thousands deep is an error, not a crash", (opening) => {
  expect(linesOf(`files:\n  ${opening.repeat(50_000)}a\nslug: notes\n`)).toEqual([
    expect.stringMatching(/^task.yaml:/),
  ]);
});

test.each(["[a, b]: c", `${"? ".repeat(100)}a: b`])("a key that is no name is an error, however it nests", (line) => {
  expect(linesOf(`${TASK}${line}\n`)).toEqual([expect.stringMatching(/^task.yaml:16: A key must be a name/)]);
});
