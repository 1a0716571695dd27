import { utimesSync } from "node:fs";
import { kinds, presets } from "@goldrun/scoring";
import { expect, test, vi } from "vitest";
import { goldrun } from "../../../../test/site/command.ts";
import { type ScratchFolder, scratchFolder } from "../../../../test/site/scratch-folder.ts";
import { payloadAt } from "../client/payload.ts";
import { initTask } from "./init.ts";
import { loadTask, readTaskFolder, reviewOffline } from "./task-folder.ts";

async function findingsIn({ path }: ScratchFolder) {
  const folder = readTaskFolder(path);
  const { task, findings } = await loadTask(folder);
  const all = [...findings, ...(task ? await reviewOffline(task) : []).map(folder.locate)];
  return all.map((found) => folder.describe(found).slice(path.length + 1));
}

test.each(["symptoms", "messages", "headlines"])("the example %s has nothing wrong", async (name) => {
  expect(await findingsIn(scratchFolder(name))).toEqual([]);
});

const FIRST_ROW = /^note-01.*\n/m;
const AT_GOLD = "task.yaml:20: phases.evaluation.gold.ner:";

test.each<[string, (folder: ScratchFolder) => unknown, string]>([
  [
    "offsets that miss the text",
    (f) => f.edit("gold.tsv", "13\t18", "14\t19"),
    `${AT_GOLD} warning: gold.tsv:2: In 1 row`,
  ],
  [
    "an unknown label",
    (f) => f.edit("gold.tsv", "DRUG", "DRUGS"),
    'gold.tsv:4: 1 row has an unknown label: found "DRUGS"',
  ],
  ["a repeat", (f) => f.edit("gold.tsv", FIRST_ROW, "$&$&"), `${AT_GOLD} warning: gold.tsv:3: 1 row repeats`],
  [
    "a document in training and test",
    (f) => f.write("train/note-01.ann", "T1\tSYMPTOM 13 18\tfever\n"),
    "task.yaml:11: subtasks.ner.train.0: train is handed to teams, and annotates 1 of the documents (such as note-01)",
  ],
  [
    "a test text in training under another name",
    (f) => f.write("train/train-7.txt", f.read("texts/note-02.txt")) && f.write("train/train-7.ann", ""),
    "task.yaml:18: phases.evaluation.texts: warning: Scored texts that are also training texts, under other names: 1, such as note-02",
  ],
  [
    "a schedule that leaks",
    (f) =>
      f.edit(
        "task.yaml",
        /$/,
        "  early:\n    releasesGold: 2030-01-01 AoE\n    publishes: 2030-01-01 AoE\n    texts: texts\n    documents: gold\n    scores: live\n    gold: { ner: gold.tsv }\n",
      ),
    "task.yaml:22: phases.early.releasesGold: The gold of early/ner would be out",
  ],
  [
    "a missing file",
    (f) => f.edit("task.yaml", "gold.tsv", "glod.tsv"),
    `${AT_GOLD} Cannot read glod.tsv: there is no such file or folder.`,
  ],
])("it finds %s", async (_fault, spoil, expected) => {
  const folder = scratchFolder("symptoms");
  spoil(folder);
  expect((await findingsIn(folder)).join("\n")).toContain(expected);
});

test("an error exits with 1, and a warning does not", async () => {
  const folder = scratchFolder("symptoms");
  folder.edit("gold.tsv", FIRST_ROW, "$&$&");
  expect(await goldrun(["task", "check"], { cwd: folder.path })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^task.yaml:20: /),
  });
  folder.edit("task.yaml", "live", "lively");
  const { status, stdout } = await goldrun(["task", "check", folder.path, "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([{ path: ["phases", "evaluation", "scores"], keyLine: 17 }]);
});

function started(as: string) {
  vi.spyOn(console, "log").mockReturnValue();
  const folder = scratchFolder();
  initTask(folder.path, { as, title: "A: title #1" });
  const options = presets[as];
  const hasClasses = (options?.kind ?? as).endsWith("classes");
  const label = options?.labels?.[0] ?? "YOUR_LABEL";
  const code = options?.places === "pluscodes" ? "8FH49R2C+7Q" : "101";
  const answer = hasClasses ? label : "ATENCION";
  const row = (name: string, source: string, its: string) =>
    `${name}\t${label}\t0\t4\tRoma\t${its}\t${source}\t${answer}\n`;
  const header = "filename\tlabel\tstart_span\tend_span\ttext\tcode\tsource\tclass\n";
  const table = (name: string) => header + row(name, options?.source ?? "GN", code);
  folder.write("data/test-gold.tsv", table("d1") + (options?.source ? row("d2", "OTHER", "no-place") : ""));
  for (const name of ["d1", "d2"]) folder.write(`data/test-texts/${name}.txt`, `Roma, ${name}`);
  folder.write("data/train.tsv", table("t1"));
  folder.write("data/train-texts/t1.txt", "Roma, t1");
  folder.write("data/gazetteer.tsv", `code\tterm\n${code}\tRoma\n`);
  folder.write("data/geonames.txt", `101\tRoma\tRoma\t\t41.9\t12.5${"\t".repeat(13)}\n`);
  return folder;
}

test.each([...Object.keys(presets), ...kinds, "external"])(
  "init's folder for %s passes once its files are in, also with every key switched on",
  async (as) => {
    const folder = started(as);
    folder.write("about.md", "Find places.");
    expect(await findingsIn(folder)).toEqual([]);
    folder.edit("task.yaml", /^( *)# (?=(?!all:)\w+:| {2}- )/gm, "$1");
    for (const name of ["terms.md", "guidelines.pdf"]) folder.write(name, "Words.");
    expect(await findingsIn(folder)).toEqual([]);
    expect(() => initTask(folder.path, { as })).toThrow("is already there");
  },
);

test("it warns of a description that is still the template", async () => {
  expect(await findingsIn(started("mentions"))).toEqual([
    expect.stringMatching(/description: warning: about.md still/),
  ]);
});

test("it finds codes outside the gazetteer", async () => {
  const folder = started("distemist/linking");
  folder.write("about.md", "Link diseases.");
  folder.edit("data/test-gold.tsv", /^d1(.*)101(.*\n)/m, "$&d2$1999$2");
  expect(await findingsIn(folder)).toEqual([expect.stringMatching(/test-gold.tsv:3: .*not in the gazetteer.*"999"/)]);
});

test("the same files give the same zip, whatever their folder, order, times and hidden neighbours", async () => {
  const folder = scratchFolder();
  for (const name of ["one/b.ann", "one/sub/a.ann", "two/sub/a.ann", "two/b.ann", "two/.DS_Store"])
    folder.write(name, "x");
  utimesSync(folder.at("two/b.ann"), 1e9, 1e9);
  const hashOf = async (name: string) => (await payloadAt(folder.at(name))).sha256;
  expect(await hashOf("two")).toBe(await hashOf("one"));
  folder.write("two/b.ann", "y");
  expect(await hashOf("two")).not.toBe(await hashOf("one"));
});
