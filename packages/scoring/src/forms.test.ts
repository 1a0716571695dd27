import { describe, expect, test } from "vitest";
import { type ScoreSpec, type Source, score } from "./index.ts";
import { type Cells, file, folder, SPANS, tsv, zip } from "./testing.ts";

interface Case {
  as: ScoreSpec;
  header: string[];
  gold: Cells[];
  run: Cells[];
  /** Worked out from the rules. */
  metrics: Record<string, number>;
}

const TEXT = '"clic" y, 👧; tos';
const at = (document: string, start: number, ...more: string[]): Cells => [
  document,
  "A",
  start,
  start + [...TEXT].length,
  TEXT,
  ...more,
];
const coded = {
  header: [...SPANS, "code"],
  gold: [at("a", 0, "x+Y"), at("a", 20, "1234567"), at("b", 0, "250.0"), at("c", 0, "8FH49R2C+7Q")],
  run: [at("a", 0, "y|X"), at("a", 20, "1234567.0"), at("b", 0, "250"), at("b", 0, "250.0"), at("z", 0, "1")],
};
const ofDocuments = {
  header: ["filename", "code"],
  gold: [
    ["a", "x+y"],
    ["b", "8FH49R2C+7Q"],
    ["c", "1"],
  ],
  run: [
    ["a", "Y"],
    ["a", "w"],
    ["a", "y"],
    ["a", "x"],
    ["b", "7Q"],
    ["b", "8fh49r2c+7q"],
    ["z", "1"],
  ],
};

const cases: Record<string, Case> = {
  mentions: {
    as: { kind: "mentions", labels: ["A"] },
    header: SPANS,
    gold: [at("a", 0), at("a", 20), at("b", 0)],
    run: [at("a", 0), at("a", 0), at("a", 21), at("z", 0)],
    metrics: { tp: 1, fp: 1, fn: 2, overlap_f1: 4 / 5 },
  },
  "linked-mentions": { as: { kind: "linked-mentions", labels: ["A"] }, ...coded, metrics: { tp: 2, fp: 1, fn: 2 } },
  "given-codes": { as: { kind: "given-codes" }, ...coded, metrics: { correct: 2, total: 4, accuracy_at_5: 3 / 4 } },
  "given-classes": {
    as: { kind: "given-classes", labels: ["P", "N"] },
    header: [...SPANS, "code", "source", "class"],
    gold: [at("a", 0, "", "", "P"), at("a", 20, "", "", "N"), at("b", 0, "", "", "None"), at("c", 0, "", "", "P")],
    run: [at("a", 0, "", "", "p"), at("a", 20, "", "", "P"), at("b", 0, "", "", "P")],
    metrics: { correct: 1, total: 3 },
  },
  "document-codes": { as: { kind: "document-codes" }, ...ofDocuments, metrics: { tp: 3, fp: 2, fn: 1 } },
  "ranked-codes": { as: { kind: "ranked-codes" }, ...ofDocuments, metrics: { map: ((1 + 2 / 3) / 2 + 1 / 2) / 3 } },
  "document-classes": {
    as: { kind: "document-classes", labels: ["P", "N", "Q"] },
    header: ["id", "class"],
    gold: [
      ["1", "P|N"],
      ["2", "P"],
      ["3", "N"],
    ],
    run: [
      ["1", "n"],
      ["1", "P"],
      ["2", "P+Q"],
      ["9", "P"],
    ],
    metrics: { accuracy: 1 / 3, macro_f1: (1 + 2 / 3) / 2, tp: 3, fp: 1, fn: 1 },
  },
};

function quoted(rows: Cells[], delimiter: string): string {
  const cell = (value: unknown): string => `"${String(value).replaceAll('"', '""')}"`;
  return rows.map((cells) => cells.map(cell).join(delimiter)).join("\r\n");
}

function byDocument(
  rows: Cells[],
  extension: string,
  line: (cells: Cells, id: number) => string,
): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [id, cells] of rows.entries()) {
    const name = `run/${cells[0]}.${extension}`;
    files[name] = (files[name] ?? "") + line(cells, id + 1);
  }
  return files;
}

function asBrat(cells: Cells, id: number): string {
  const [label, start, end, text] = cells.length > 2 ? cells.slice(1) : ["A", 0, 1, "a"];
  const note = cells.length === 5 ? "" : `#${id}\tAnnotatorNotes T${id}\t${cells.at(-1)}\r\n`;
  return `T${id}\t${label} ${start} ${end}\t${text}\r\n${note}`;
}

const forms: Record<string, (header: string[], rows: Cells[]) => Source> = {
  tabs: (header, rows) => tsv(header, ...rows),
  "tabs with no header": (_, rows) => tsv(...rows),
  "commas with no header": (_, rows) => file("run.csv", quoted(rows, ",")),
  "semicolons with no header": (_, rows) => file("run.csv", `\ufeff${quoted(rows, ";")}`),
  "a spreadsheet with a title": (header, rows) =>
    file(
      "run.csv",
      `\ufeffOur run;;\r\n;;\r\n${quoted([header.map((name) => name.toUpperCase()), ...rows], ";")}\r\n;;\r\n`,
    ),
  "a dataframe, backwards": (header, rows) =>
    file(
      "run.csv",
      quoted(
        [header, ...rows].map((cells, index) => [index || "", ...cells.toReversed(), "more"]),
        ",",
      ),
    ),
  "JSON lines": (header, rows) =>
    file(
      "run.jsonl",
      rows.map((cells) => JSON.stringify(Object.fromEntries(header.map((name, at) => [name, cells[at]])))).join("\n"),
    ),
  "a .txt in a zip": (header, rows) =>
    zip({
      "x/y/run.txt": quoted([header, ...rows], "\t"),
      "x/a.txt": "tos",
      "README.md": "a,b",
      "__MACOSX/._r.tsv": "\0",
    }),
  "a table for each document": (_, rows) => zip(byDocument(rows, "tsv", (cells) => `${cells.join("\t")}\n`)),
  "a zip of BRAT": (_, rows) => zip(byDocument(rows, "txt.ann", asBrat)),
  "a folder of BRAT": (_, rows) => folder(byDocument(rows, "ann", asBrat)),
};

describe.each(Object.entries(cases))("%s", (_, { as, header, gold, run, metrics }) => {
  const expected = Object.fromEntries(
    Object.entries(metrics).map(([name, value]) => [name, expect.closeTo(value, 12)]),
  );

  test.each(Object.entries(forms))("as %s", (_, form) => {
    expect(score({ as, gold: tsv(header, ...gold), run: form(header, run) })).toMatchObject({ metrics: expected });
    expect(score({ as, gold: form(header, gold), run: tsv(header, ...run) })).toMatchObject({ metrics: expected });
  });
});
