import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { goldrun, goldrunJson } from "../../../../test/site/command.ts";

const cwd = mkdtempSync(join(tmpdir(), "goldrun-analysis-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const header = "filename,label,start,end,text,code\n";
const [fever, cough] = ["a,X,6,12,fiebre,386661006\n", "a,X,15,18,tos,49727002\n"];
const files = {
  "options.yaml": "kind: mentions\nlabels: [X]\n",
  "texts/a.txt": "Tiene fiebre y tos.",
  "en/a.txt": "Has a fever.",
  "gold.csv": header + fever + cough,
  "one/run.csv": header + fever,
  "two/run.csv": header + fever + cough,
  "foreign.csv": `${header}b,X,0,1,x,1\n`,
  "runs.csv": "\ufeffOur runs\r\n\r\nTeam;File;Timing;Late\r\nuno;one\\run.csv;;\r\ndos;two/run.csv;Late;x\r\n",
  "map.csv": "from,to\n386661006.0,R50.9\n",
  "damaged.csv": "from,to\n3.87E+08,R50.9\n",
  "en.csv": "text,translation\nfiebre,fever\ntos,cough\n",
};
for (const [name, text] of Object.entries(files)) {
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), text);
}
const call = (line: string) => goldrun(line.split(" "), { cwd });
const json = (line: string) => goldrunJson(line.split(" "), { cwd });
const read = (name: string): string => readFileSync(join(cwd, name), "utf8");
const board = "--as options.yaml --gold gold.csv";

test("runs whose files share a name are told apart by their folders", async () => {
  const { pairs } = await json(`compare ${board} one/run.csv two/run.csv`);
  expect(pairs).toMatchObject([{ a: "one/run", b: "two/run", p: 1 }]);
});

test("combine writes a run with a votes column, and no code that was not voted on", async () => {
  await call("combine --as options.yaml --votes 2 --out voted.tsv one/run.csv two/run.csv");
  expect(read("voted.tsv")).toBe("filename\tlabel\tstart_span\tend_span\ttext\tvotes\na\tX\t6\t12\tfiebre\t2\n");
});

test("errors writes a marked page for each document", async () => {
  expect((await json(`errors ${board} --texts texts --out errors one/run.csv`)).counts).toMatchObject({
    correct: 1,
    missed: 1,
  });
  expect(read("errors/document-1-a.html")).toContain("missed X");
});

test("the report reads a spreadsheet's table of runs, and warns of a column that it does not use", async () => {
  const { stderr } = await call(`report ${board} --runs runs.csv --out report`);
  expect(stderr).toContain('not used: "Late"');
  expect(read("report/tables/results-all-runs.md")).toMatch(/\| 1\\\* \| dos .*\n\| 1 \| uno /);
});

test("the corpus tools count what they could not carry over", async () => {
  expect(await json("corpus map gold.csv --map map.csv --out icd.tsv")).toMatchObject({
    counts: { mapped: 1, unmapped: 1 },
  });
  expect(await json("corpus transfer gold.csv --translated en --translations en.csv --out en.tsv")).toMatchObject({
    written: 1,
    missing: 1,
  });
  expect((await json("corpus agreement gold.csv one/run.csv")).pairs[0].metrics.f1).toBeCloseTo(2 / 3);
});

test.each([
  [`compare ${board} foreign.csv`, 1, "foreign.csv is rejected"],
  [`compare ${board}${" one/run.csv".repeat(301)}`, 2, "the limit is 300 runs"],
  ["combine --as options.yaml --votes 2 --out x.tsv one/run.csv", 2, "no item can have more than 1"],
  ["combine --as options.yaml --votes 1 --out gold.csv gold.csv", 2, "is one of the inputs"],
  ["corpus convert gold.csv --to brat --out texts", 2, "is not empty"],
  [
    "corpus transfer gold.csv --translated en --translations en.csv --out x.tsv --missing gold.csv",
    2,
    "another --missing",
  ],
  ["corpus convert gold.csv --out x.conll", 2, "Give the texts"],
  ["corpus map gold.csv --map damaged.csv --out x.tsv", 2, "damaged.csv:2: a spreadsheet"],
])("$0 is refused", async (line, status, message) => {
  expect(await call(line)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
