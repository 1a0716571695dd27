import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { baselineNames } from "@goldrun/baselines";
import { afterAll, expect, test } from "vitest";
import { goldrun } from "../../../../test/site/command.ts";
import { progressBar } from "../progress-bar.ts";

const cwd = mkdtempSync(join(tmpdir(), "goldrun-baseline-"));
afterAll(() => rmSync(cwd, { recursive: true }));
mkdirSync(join(cwd, "train"));
for (const [name, content] of Object.entries({
  "train/a.txt": "Toma aspirina.",
  "train/a.ann": "T1\tNORMALIZABLES 5 13\taspirina\n",
  "train.tsv": "filename\tlabel\tstart_span\tend_span\ttext\tcode\na\tNORMALIZABLES\t5\t13\taspirina\t1\n",
  "texts.tsv": "id\ttext\nb\tSin Aspirina.\n",
})) {
  writeFileSync(join(cwd, name), content);
}
const baseline = (call: string) => goldrun(["baseline", ...call.split(" ")], { cwd });
const ner = "--as pharmaconer/ner --texts texts.tsv";

test("a first run takes one command", async () => {
  expect((await baseline(`vocabulary-transfer ${ner} --train train --out runs/first.tsv`)).status).toBe(0);
  expect(readFileSync(join(cwd, "runs/first.tsv"), "utf8").split("\n")[1]).toBe("b\tNORMALIZABLES\t4\t12\tAspirina");
});

test("the help names every baseline", async () => {
  const { stdout } = await baseline("--help");
  for (const name of baselineNames) expect(stdout).toContain(name);
});

test.each([
  [`taggre ${ner} --out run.tsv`, "Choose one of"],
  [`tagger ${ner} --train train.tsv --out run.tsv`, "needs the training data's texts (--train-texts)"],
  ["code-transfer --as symptemist/linking --train train.tsv --out run.tsv", "(--mentions)"],
  [`tagger ${ner} --train train --mentions train.tsv --out run.tsv`, "Leave --mentions out"],
  [`tagger ${ner} --train train --out texts.tsv`, "one of the inputs"],
  [`tagger ${ner} --train train --out run.zip`, "tab-separated"],
])("a wrong call says what to do, and writes nothing: %s", async (call, advice) => {
  expect(await baseline(call)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
  expect(existsSync(join(cwd, "run.tsv"))).toBe(false);
});

test("progress is drawn on a terminal, within its width, and never in a log", () => {
  const drawn = (isTTY: boolean): string[] => {
    const lines: string[] = [];
    progressBar({ isTTY, columns: 36, write: (line: string) => lines.push(line) > 0 }).show(0.5, "Training");
    return lines;
  };
  expect(drawn(true)).toEqual([`\r\x1b[K${"█".repeat(12)}${"░".repeat(12)}  50% Train`]);
  expect(drawn(false)).toEqual([]);
});
