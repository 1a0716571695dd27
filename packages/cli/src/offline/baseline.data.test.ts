import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { goldrun, goldrunJson } from "../../../../test/site/command.ts";

const folder = mkdtempSync(join(tmpdir(), "goldrun-baseline-"));
afterAll(() => rmSync(folder, { recursive: true }));

const pharmaconer = {
  released: "--as pharmaconer/ner --texts pharmaconer/test-and-background-texts.zip",
  train: "--train pharmaconer/train.zip --train pharmaconer/dev.zip",
  gold: "pharmaconer/test.zip",
};
const distemist = {
  released: "--as distemist/entities --texts distemist/test-texts.zip",
  train: "--train distemist/train-entities.tsv --train-texts distemist/train-texts.zip",
  gold: "distemist/test-entities.tsv",
};
const symptemist = {
  released: "--as symptemist/linking --texts distemist/test-texts.zip",
  train:
    "--train symptemist/train-linking.tsv --train-texts distemist/train-texts.zip --mentions symptemist/test-linking-es.tsv",
  gold: "symptemist/test-linking-es.tsv",
};

// A change here needs a new `version` for the baseline, and new figures in docs/baselines.md.
test.each([
  { name: "vocabulary-transfer", ...pharmaconer, score: 0.8331 },
  { name: "fuzzy-transfer", ...distemist, score: 0.4804 },
  { name: "tagger", ...distemist, score: 0.7134 },
  { name: "code-transfer", ...symptemist, score: 0.3825 },
  { name: "tfidf-linker", ...symptemist, score: 0.5167 },
  { name: "hybrid-linker", ...symptemist, score: 0.5458 },
])(
  "$name has its documented score on $gold",
  async ({ name, released, train, gold, score }) => {
    const inData = { cwd: resolve("../shared/data") };
    const run = join(folder, `${name}.tsv`);
    expect((await goldrun(["baseline", name, ...`${released} ${train}`.split(" "), "--out", run], inData)).status).toBe(
      0,
    );
    const report = await goldrunJson(["score", ...released.split(" "), "--gold", gold, "--run", run], inData);
    expect(report.metrics[report.primary]).toBeCloseTo(score, 4);
  },
  300_000,
);
