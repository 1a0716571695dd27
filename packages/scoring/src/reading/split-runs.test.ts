import { strToU8 } from "fflate";
import { expect, test } from "vitest";
import { defaultLimits } from "../limits.ts";
import { resolveOptions } from "../options/resolve.ts";
import { zipOf } from "../writing/zip-folder.ts";
import { splitRuns } from "./split-runs.ts";

function partsOf(preset: string, files: Record<string, string>) {
  const bytes = zipOf(Object.entries(files).map(([name, text]) => ({ name, bytes: strToU8(text) })));
  return splitRuns({ name: "all.zip", bytes }, resolveOptions(preset), defaultLimits).map((part) =>
    "files" in part ? [part.name, part.files.map(({ name }) => name)] : part.name,
  );
}

test("each whole table is a run, even one that cannot be read, and clutter is none", () => {
  const table = "filename\tcode\na\t1\nb\t2\n";
  const files = {
    "x/1.tsv": table,
    "x/2.csv": table,
    "x/3.tsv": "?",
    "x/.ipynb_checkpoints/1.tsv": table,
    "README.txt": "Hi",
  };
  expect(partsOf("pharmaconer/indexing", files)).toEqual(["x/1.tsv", "x/2.csv", "x/3.tsv"]);
});

test("tables of one and the same document are runs of their own", () => {
  expect(partsOf("pharmaconer/indexing", { "1.tsv": "a\t1\n", "2.tsv": "a\t2\n" })).toEqual(["1.tsv", "2.tsv"]);
});

test("a folder with a file for each document is one run, as tables or as BRAT", () => {
  const folders = (extension: string, content: (document: string) => string) =>
    Object.fromEntries(
      ["crf/a", "crf/b", "lstm/a", "lstm/b"].map((path) => [`${path}.${extension}`, content(path.slice(-1))]),
    );
  const expected = (extension: string) => ["crf", "lstm"].map((name) => [name, [`a.${extension}`, `b.${extension}`]]);
  expect(
    partsOf(
      "pharmaconer/indexing",
      folders("tsv", (document) => `${document}\t1\n`),
    ),
  ).toEqual(expected("tsv"));
  expect(
    partsOf(
      "pharmaconer/ner",
      folders("ann", () => "T1\tPROTEINAS 0 3\tPSA\n"),
    ),
  ).toEqual(expected("ann"));
});
