import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Comparison, type CorpusStatistics, type Loss, pairOf, type VoteScore } from "@goldrun/analysis";
import { readAnnotations } from "@goldrun/scoring";
import { afterAll, expect, test } from "vitest";
import { readSource } from "../sources.ts";

const data = (path: string): string => resolve("../shared/data", path);
const folder = mkdtempSync(join(tmpdir(), "goldrun-analysis-"));
afterAll(() => rmSync(folder, { recursive: true }));

const goldrun = (...args: string[]): string =>
  execFileSync(process.execPath, ["dist/goldrun.js", ...args], { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
const json = <Value>(...args: string[]): Value => JSON.parse(goldrun(...args, "--json"));

const runs = readdirSync(data("pharmaconer/runs")).map((name) => data(`pharmaconer/runs/${name}`));
const pharmaconer = ["--as", "pharmaconer/ner", "--gold", data("pharmaconer/test.zip")];

test("PharmaCoNER's intervals and p-values are the known ones", () => {
  const comparison = json<Comparison>("compare", ...pharmaconer, ...runs);
  const known = { domrachev: [0.837, 0.877], "racai-c1": [0.828, 0.87], "racai-bl": [0.777, 0.832] };
  for (const [name, ends] of Object.entries(known)) {
    const interval = comparison.runs.find((run) => run.name === name)?.interval ?? [];
    for (const [side, end] of ends.entries()) expect(Math.abs((interval[side] ?? 0) - end)).toBeLessThan(0.003);
  }
  for (const [a, b, p] of [
    ["domrachev", "racai-c1", 0.41],
    ["racai-c1", "racai-c4", 0.27],
    ["domrachev", "racai-rpcn", 0.001],
  ] as const) {
    expect(Math.abs((pairOf(comparison, a, b)?.p ?? 1) - p)).toBeLessThan(0.02);
  }
});

test("PharmaCoNER's votes give the known counts, and the combined run is an ordinary one", () => {
  const out = join(folder, "voted.tsv");
  const { scores } = json<{ scores: VoteScore[] }>("combine", ...pharmaconer, "--votes", "2", "--out", out, ...runs);
  const counts = scores.map(({ metrics: { tp, fp, fn } }) => `${tp}/${fp}/${fn}`);
  expect(counts).toEqual(["1704/679/138", "1585/227/257", "1494/165/348", "1455/96/387", "1388/67/454", "1151/26/691"]);
  expect(json("score", ...pharmaconer, "--run", out)).toMatchObject({ metrics: { tp: 1585, fp: 227, fn: 257 } });
});

test("the corpus statistics are PharmaCoNER's Table 1", () => {
  const { splits } = json<CorpusStatistics>(
    "corpus",
    "stats",
    ...["train", "dev", "test"].map((split) => data(`pharmaconer/${split}.zip`)),
  );
  expect(splits.map(({ labels }) => labels.map(({ mentions }) => mentions).join(" "))).toEqual([
    "2304 24 1405 89",
    "1121 16 745 44",
    "973 10 859 34",
    "4398 50 3009 167",
  ]);
});

const mentionsIn = (path: string, withCodes = true): string[] =>
  readAnnotations(readSource(path), { kind: "mentions" })
    .annotations.map(({ document, label, start, end, code }) => [document, label, start, end, withCodes && code].join())
    .sort();

test.each([
  ["pharmaconer/train.zip", "pharmaconer/train.zip"],
  ["pharmaconer/test.zip", "pharmaconer/test.zip"],
  ["distemist/train-entities.tsv", "distemist/train-texts.zip"],
  ["distemist/test-linking.tsv", "distemist/test-texts.zip"],
  ["symptemist/train-ner.tsv", "distemist/train-texts.zip"],
  ["symptemist/test-ner.tsv", "distemist/test-texts.zip"],
])("%s survives BRAT and tables, and CoNLL counts what it loses", (corpus, texts) => {
  const at = (name: string): string => join(folder, corpus, name);
  const convert = (from: string, ...args: string[]) =>
    json<{ written: number; losses: Loss[] }>("corpus", "convert", from, "--texts", data(texts), "--out", ...args);
  const original = mentionsIn(data(corpus));
  convert(data(corpus), at("brat"), "--to", "brat");
  convert(at("brat"), at("table.tsv"));
  convert(at("table.tsv"), at("again"), "--to", "brat");
  expect(mentionsIn(at("again"))).toEqual(original);

  const { written, losses } = convert(data(corpus), at("all.conll"));
  const lost = (kind: string): number =>
    losses.reduce((sum, { what, count }) => sum + (what.startsWith(kind) ? count : 0), 0);
  expect(written + lost("Left out")).toBe(original.length);
  // As a tagger would give it back: tokens and tags, with no names or offsets.
  writeFileSync(at("bare.conll"), readFileSync(at("all.conll"), "utf8").replace(/\t.*\t/g, " "));
  convert(at("bare.conll"), at("back.tsv"));
  const [back, known] = [mentionsIn(at("back.tsv"), false), new Set(mentionsIn(data(corpus), false))];
  expect(back).toHaveLength(written);
  expect(back.filter((mention) => !known.has(mention)).length).toBeLessThanOrEqual(lost("Trimmed"));
});

test.each([
  ["pharmaconer", "ner", "pharmaconer/runs/domrachev.zip", "0.85754"],
  ["distemist", "linking", "distemist/run-linking.tsv", "0.791"],
  ["symptemist", "ner", "symptemist/run-ner-1.tsv", "0.7366"],
  ["meddoplace", "geonames", "meddoplace/synthetic-run-given-mentions.tsv", "0.69375"],
])("the report of %s is made from its task folder", (task, subtask, run, score) => {
  const [table, out] = [join(folder, `${task}.csv`), join(folder, `${task}-report`)];
  writeFileSync(table, `file,team,subtask\n${data(run)},R&D_50% <b>,${subtask}\n`);
  goldrun("report", "--task", data(`../tasks/${task}`), "--runs", table, "--out", out);
  const latex = readFileSync(join(out, `tables/${subtask}-all-runs.tex`), "utf8");
  expect(latex).toContain("R\\&D\\_50\\% \\textless{}b\\textgreater{}");
  expect(latex).toContain(score);
});
