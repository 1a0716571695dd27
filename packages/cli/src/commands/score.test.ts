import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "goldrun-score-"));
afterAll(() => rmSync(folder, { recursive: true }));
for (const [name, text] of Object.entries({
  "gold/deep/d.ann": "T1\tSINTOMA 0 3\ttos\nT2\tSINTOMA 4 8\tseca\n",
  "gold/deep/d.txt": "tos seca",
  "run.tsv": "d\tSINTOMA\t0\t3\ttos\n",
  "shifted.tsv": "d\tSINTOMA\t0\t2\ttos\n",
  "options.yaml": "extends: symptemist/ner # saved by an old Mac\rprimary: recall\r",
  "typo.yaml": "kind: mentions\nlables: [A]\n",
})) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

const goldrun = (words: string) =>
  spawnSync(process.execPath, [resolve("dist/goldrun.js"), ...words.split(" ")], { cwd: folder, encoding: "utf8" });

test("score prints a table for people, or the report", () => {
  expect(goldrun("score --as options.yaml --gold gold --run run.tsv")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Score (recall): 0.5000"),
  });
  const report = JSON.parse(goldrun("score --as symptemist/ner --gold gold --run run.tsv --json").stdout);
  expect(report).toMatchObject({ primary: "f1", metrics: { tp: 1, fn: 1 }, problems: [] });
});

test("a rejected run exits 1, with its file and line", () => {
  expect(goldrun("validate --as symptemist/ner --run shifted.tsv --texts gold")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^shifted.tsv:1: error: .*inclusive/),
  });
  expect(goldrun("validate --as symptemist/ner --run gold --limit rows=1").stdout).toContain("limit of 1 row");
});

test.each([
  ["scor", "Did you mean score?"],
  ["score --as symptemist/ner --run run.tsv", "--gold"],
  ["validate --as symptemist/nre --run run.tsv", "Did you mean symptemist/ner?"],
  ["validate --as typo.yaml --run run.tsv", "typo.yaml:2: There is no option"],
  ["validate --as symptemist/ner --run lost.tsv", "Cannot read lost.tsv"],
  ["score --as pharmaconer/ner --gold gold --run run.tsv", "Cannot use the gold"],
])("goldrun %s exits 2", (words, said) => {
  expect(goldrun(words)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(said) });
});

test("goldrun/scoring is a library with no server or file code behind it", () => {
  const program = `import { score } from "goldrun/scoring";
    const gold = { name: "gold.tsv", bytes: Buffer.from("d\\t1") };
    console.log(score({ as: "pharmaconer/indexing", gold, run: gold }).metrics.f1);`;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" }).stdout).toBe("1\n");

  const importsOf = (path: string): string[] =>
    [...readFileSync(path, "utf8").matchAll(/(?:from|import) "([^"]+)";/g)].flatMap(([, name = ""]) =>
      name.startsWith(".") ? importsOf(join(dirname(path), name)) : [name],
    );
  expect(new Set(importsOf("dist/scoring.js"))).toEqual(new Set(["node:module", "node:buffer", "node:zlib"]));
});

test("score is the same on a Node for which the build left no bytecode", () => {
  copyFileSync("dist/goldrun.js", join(folder, "goldrun.mjs"));
  copyFileSync("dist/scorer.cjs", join(folder, "scorer.cjs"));
  const words = "score --as options.yaml --gold gold --run run.tsv";
  const bare = spawnSync(process.execPath, ["goldrun.mjs", ...words.split(" ")], { cwd: folder, encoding: "utf8" });
  expect(bare).toMatchObject({ status: 0, stdout: goldrun(words).stdout });
});
