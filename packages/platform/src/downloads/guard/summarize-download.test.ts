import { gzipSync } from "node:zlib";
import { defaultLimits } from "@goldrun/scoring";
import fc from "fast-check";
import { zipSync } from "fflate";
import { Header } from "tar/header";
import { describe, expect, test } from "vitest";
import { summarize } from "./summarize-download.ts";

type Content = string | Uint8Array;
const bytesOf = (content: Content) => (typeof content === "string" ? Buffer.from(content) : content);
const file = (name: string, content: Content) => ({ name, bytes: bytesOf(content) });
const json = JSON.stringify;
const lines = (rows: unknown[][], delimiter = "\t") => rows.map((cells) => `${cells.join(delimiter)}\n`).join("");
const zip = (files: Record<string, Content>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])));

function tar(files: Record<string, Content>) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const [header, bytes] = [Buffer.alloc(512), bytesOf(content)];
    new Header({ path, size: bytes.length, type: "File", mode: 0o600 }).encode(header);
    return [header, bytes, Buffer.alloc((512 - (bytes.length % 512)) % 512)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

function xlsx(rows: unknown[][]) {
  const strings = [...new Set(rows.flat().filter((cell) => typeof cell === "string"))];
  const cell = (value) =>
    strings.includes(value) ? `<c t="s"><v>${strings.indexOf(value)}</v></c>` : `<c><v>${value}</v></c>`;
  return zip({
    "xl/sharedStrings.xml": `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`,
    "xl/worksheets/sheet1.xml": `<sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData>`,
  });
}

function ods(rows: unknown[][]) {
  const cell = (value) => `<table:table-cell><text:p>${value}</text:p></table:table-cell>`;
  const content = rows.map((row) => `<table:table-row>${row.map(cell).join("")}</table:table-row>`).join("");
  return zip({ mimetype: "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content });
}

const TEXT = "Presenta cefalea, náuseas y fiebre de 38,5 ayer.";
const TOKENS = ["Presenta", "cefalea", ",", "náuseas", "y", "fiebre", "de", "38,5", "ayer", "."];
const TAGS = TOKENS.map((token) => (token === "cefalea" ? "B-SINTOMA" : "O"));
const tagged = (tags = TAGS, tokens = TOKENS) => tokens.map((token, index) => [token, tags[index]]);

function judge(gold: unknown[][], document: string) {
  const hidden = { golds: [file("gold.tsv", lines(gold))], texts: [file("t.zip", zip({ [`${document}.txt`]: TEXT }))] };
  return (name: string, content: Content, limits = {}) =>
    summarize(file(name, content), hidden, { ...defaultLimits, ...limits });
}

const HEADER = ["filename", "label", "start_span", "end_span", "text"];
const rowOf = (document: string) => [document, "SINTOMA", 9, 16, "cefalea"];
const GOLD = [HEADER, rowOf("note-1")];
const summaryOf = judge(GOLD, "note-1");

describe.each(["note-1", "17"])("mentions in the document %s", (d) => {
  const row = rowOf(d);
  const gold = [HEADER, row];
  const record = Object.fromEntries(HEADER.map((key, index) => [key, row[index]]));
  const columns = Object.fromEntries(Object.entries(record).map(([key, value]) => [key, { 0: value }]));
  const summaryOf = judge(gold, d);

  test.each<[string, Content]>([
    ["gold.xlsx", xlsx(gold)],
    ["spanish.xlsx", xlsx([["Anotaciones"], ["Archivo", "Texto", "Fin", "Inicio"], [d, "cefalea", 16, 9]])],
    ["gold.ods", ods(gold)],
    ["gold.tsv.gz", gzipSync(lines(gold))],
    ["gold.tar.gz", gzipSync(tar({ [`test/${d}.txt`]: TEXT, [`test/${d}.ann`]: "T1\tOTRA 0 3\tPre" }))],
    ["nested.bin", tar({ "a.zip": zip({ ".hidden.xlsx": xlsx(gold) }) })],
    ["unicode.txt", Buffer.from(`\ufeff${lines(gold)}`, "utf16le")],
    ["records.json", json([record], null, 2)],
    ["edited.json", `// Do not share\n${json([record, record], null, 2).slice(0, -2)},\n`],
    ["printed.txt", json([record]).replaceAll('"', "'")],
    ["columns.json", json(columns)],
    ["by-name.json", json({ [d]: [[9, 16, "SINTOMA"]] })],
    ["nested.json", `{"data":[{"score":NaN,"entities":[{"begin":9,"stop":16}],"doc_key":"${d}"}]}`],
    ["by-text.json", json([[TEXT, { entities: [[9, 16, "SINTOMA"]] }]])],
    ["tokens.jsonl", `${json({ tokens: TOKENS, ner_tags: TAGS.map((tag) => Number(tag !== "O")) })}\n{}\n`],
    ["one-each.zip", zip({ [`test/${d}.json`]: json({ denotations: [{ span: { begin: 9, end: 16 } }] }) })],
    ["bioc.xml", `<collection><document><id>${d}</id><annotation start="9" end="16"/></document></collection>`],
    ["no-names.conll", `-DOCSTART- -X- O\r\n\r\n${lines(tagged(), " ").replaceAll("\n", "\r\n")}`],
    ["latin-1.conll", Buffer.from(lines(tagged()), "latin1")],
    ["numbered.conll", lines(tagged().map((cells, index) => [index + 1, ...cells]))],
  ])("are found in %s", (name, content) => {
    const { documents, unread } = summaryOf(name, content);
    expect([documents.includes(d), unread]).toEqual([true, undefined]);
  });

  const offsets = TOKENS.map((token) => [TEXT.indexOf(token), TEXT.indexOf(token) + token.length]);
  test.each<[string, Content]>([
    ["guidelines.md", `# SINTOMA\n\nMark each SINTOMA, such as cefalea.\n\ncefalea B-SINTOMA\n\nStart with ${d}.\n`],
    ["guide.pdf", "%PDF-1.7\n1, 2\0"],
    ["gazetteer.json", json([{ code: 17, term: "cefalea", label: "SINTOMA" }])],
    [
      "gazetteer.xlsx",
      xlsx([
        ["code", "term"],
        [101, "cefalea"],
      ]),
    ],
    ["ES.txt", `17\tLugo\tLugo\t\t43.0\t-7.5\tP${"\t".repeat(12)}2020-01-01`],
    ["names.csv", `filename\n${d}\n`],
    ["names.xlsx", xlsx([["filename"], [d]])],
    ["names.json", json({ test: [d, "18"], labels: ["SINTOMA"] })],
    ["texts.tar.gz", gzipSync(tar({ [`test/${d}.txt`]: `${TEXT}\nSINTOMA, SINTOMA` }))],
    [
      "texts.xlsx",
      xlsx([
        ["id", "text"],
        [d, TEXT],
      ]),
    ],
    ["texts.json", json([{ id: d, text: TEXT, year: 2020, tokens: TOKENS, offsets }])],
    ["untagged.conll", `# doc_id = ${d}\n${lines(tagged(TOKENS.map(() => "O")))}`],
    ["train.conll", lines(tagged(TAGS, TOKENS.with(7, "hoy")))],
    ["train.json", json([{ doc: "train-1", entities: [{ id: 17, start: 17, end: 22, label: "SINTOMA" }] }])],
  ])("are not seen in %s", (name, content) => {
    const { documents, golds, unread } = summaryOf(name, content);
    expect([documents.includes(d), golds, unread]).toEqual([false, [], undefined]);
  });
});

test("texts with one heading are told apart", () => {
  const words = (name: string) => ["Informe", "de", "alta", "del", "servicio", "de", "urgencias", name];
  const names = ["c", "a", "d", "b"];
  const texts = [file("t.tsv", lines([["id", "text"], ...names.map((d) => [d, words(d).join(" ")])]))];
  const hidden = { golds: [file("gold.tsv", lines([HEADER, ...names.map(rowOf)]))], texts };
  const conll = lines(
    ["d", "x", "a"].flatMap((d) => tagged(TAGS, words(d))),
    " ",
  );
  expect(summarize(file("a.conll", conll), hidden, defaultLimits).documents).toEqual(["a", "d"]);
});

test("CoNLL needs no texts where it names its documents", () => {
  const token = "cefalea B-SINTOMA\n";
  for (const content of [`# doc_id = note-1\n${token}`, `-DOCSTART- note-1\n${token}`, zip({ "note-1.conll": token })])
    expect(summaryOf("gold", content).documents).toEqual(["note-1"]);
});

test("a document's class is found under any key, but not among choices, in its words, or by chance", () => {
  const documentsIn = (classes: unknown[], value: unknown) => {
    const gold = [["id", "class"], ...classes.map((given, index) => [`m${index}`, given])];
    return judge(gold, "m0")("a.json", json(value)).documents;
  };
  const words = ["fiebre", "other"];
  expect(documentsIn(words, [{ id: "m0", topic: "Fiebre" }])).toEqual(["m0"]);
  expect(documentsIn(words, { m0: "fiebre", m1: ["other"] })).toEqual(["m0", "m1"]);
  expect(documentsIn(words, [{ id: "m0", choices: words, tokens: TOKENS }])).toEqual([]);
  const numbered = (values: number[]) => values.map((value, index) => ({ id: `m${index}`, value }));
  expect(documentsIn([1, 0, 0], numbered([1, 0, 0]))).toEqual(["m0", "m1", "m2"]);
  expect(documentsIn([1, 0, 0], numbered([1, 1, 0]))).toEqual([]);
});

test("metadata and a sample's made-up mention annotate nothing", () => {
  const names = ["a", "b", "c"];
  const summaryOf = judge([HEADER, ...names.map(rowOf)], "a");
  for (const [name, content] of Object.entries({
    "splits.tsv": lines(names.map((d) => [d, "test"])),
    "empty.tsv": lines([HEADER, ...names.map((d) => [d, "", "", "", ""])]),
    "sentences.tsv": lines([["filename", "start", "end"], ...names.map((d, index) => [d, 0, 40 + index])]),
    "sample.tsv": lines([HEADER, ...names.map((d) => [d, "SINTOMA", 0, 3, "Pre"])]),
    "sample.json": json(names.map((doc) => ({ doc, entities: [{ start: 0, end: 3, label: "SINTOMA" }] }))),
  }))
    expect(summaryOf(name, content).documents, name).toEqual([]);
  for (const rows of [names.map(rowOf), names.map((d, index) => [d, "SINTOMA", index, 20, "shifted"])])
    expect(summaryOf("a.tsv", lines([HEADER, ...rows])).documents).toEqual(names);
});

describe.each([
  ["", ["0", "1"]],
  ["", ["bad", "fair", "good"]],
  ["m", ["0", "1"]],
  ["m", ["bad", "fair", "good"]],
])("documents %s1 to 200 with the classes %s", (prefix, classes) => {
  const ids = Array.from({ length: 200 }, (_, index) => `${prefix}${index + 1}`);
  const dealt = (seed: number, from = classes) => {
    const picks = fc.sample(fc.noBias(fc.constantFrom(...from)), { seed, numRuns: ids.length });
    return ids.map((id, index) => [id, picks[index]]);
  };
  const tableOf = (rows) => lines([["id", "class"], ...rows]);

  test.each([1, 19])("are told from chance where the first class is weighted %i", (weight) => {
    const gold = dealt(1, [...Array(weight).fill(classes[0]), ...classes.slice(1)]);
    const summaryOf = judge([["id", "class"], ...gold], "none");
    const oneEach = (rows) => zip(Object.fromEntries(rows.map(([id, topic]) => [`${id}.json`, json({ topic })])));
    const isFound = (rows) =>
      [tableOf(rows), json(Object.fromEntries(rows)), oneEach(rows)].map(
        (content) => summaryOf("a.tsv", content).documents.length > 0,
      );
    const wrong = gold.map(([id, given], index) => [id, index % 100 ? given : classes[1]]);
    for (const rows of [gold, wrong, gold.slice(0, 40), gold.filter(([, given]) => given === classes[0])])
      expect(isFound(rows)).toEqual([true, true, true]);
    for (const given of ["", "-1", ...classes]) expect(isFound(dealt(1, [given]))).toEqual([false, false, false]);
    // What a header calls classes is refused whatever they are: they may be the gold's under other names.
    const renamed = gold.map(([id, given]) => [id, `kind ${classes.indexOf(given)}`]);
    for (const rows of [renamed, ...[2, 3, 4, 5, 6].map((seed) => dealt(seed))])
      expect(isFound(rows)).toEqual([true, false, false]);
    const lengths = lines([["id", "length"], ...ids.map((id, index) => [id, 100 + index])]);
    const classList = lines([["id", "label"], ...classes.map((given, index) => [index + 1, `kind ${given}`])]);
    for (const table of [lengths, classList]) expect(summaryOf("a.tsv", table).documents).toEqual([]);
    expect(summaryOf("features.json", json(ids.map((id) => ({ id, a: 0, b: 1 })))).documents).toEqual([]);
    expect(summaryOf("config.json", json({ id: 1, version: gold[0][1] })).documents).toEqual([]);
  });
});

test("the documents that a table or BRAT names are found in every hiding place", () => {
  const source = zip({
    ".old/a.ann": "T1\tA 0 3\ttos",
    "README.txt": lines([HEADER, rowOf("b")]),
    "inner.zip": zip({ "codes.tsv": "c\t1" }),
    "latin.csv": Buffer.from("id,class\nd,ñ", "latin1"),
    "texts.tsv": "id\ttext\ne\ttos",
    "f.txt": "Mujer de 54 años, con tos\nPlaquetas, en las semanas 1, 2, 4, y 8",
    "packed.tsv.gz": gzipSync("g\t1"),
  });
  expect(summaryOf("all.zip", source)).toEqual({
    documents: ["a", "b", "d"],
    named: ["a", "b", "c", "d", "g"],
    golds: [],
  });
});

test("gold that only a script can read is known by its bytes, however it is packed", () => {
  const answers = "The summary of the first.\n";
  for (const gold of [answers, zip({ "ref.txt": answers })]) {
    const hidden = { golds: [file("gold", gold)], texts: [] };
    expect(summarize(file("kit.tgz", gzipSync(tar({ answers }))), hidden, defaultLimits).golds).toHaveLength(1);
    expect(summarize(file("kit.tgz", gzipSync(tar({ other: "A" }))), hidden, defaultLimits).golds).toEqual([]);
  }
});

test.each<[string, Content, object?]>([
  ["cut.zip", zip({ "codes.tsv": "c\t1" }).subarray(0, 40)],
  ["cut.gz", gzipSync("c\t1").subarray(0, 12)],
  ["cut.tar", tar({ "a.txt": "a".repeat(2000) }).subarray(0, 1000)],
  ["old.xls", Buffer.from("d0cf11e0a1b11ae10000", "hex")],
  ["large.gz", gzipSync("a".repeat(50_000)), { unpackedBytes: 40_000 }],
  ["many.tar", tar({ a: "a", b: "b", c: "c" }), { entries: 2 }],
  ["repeats.xlsx", xlsx(Array(100).fill(["a".repeat(1000)])), { unpackedBytes: 40_000 }],
])("%s could hide annotations, and is named as unread", (name, content, limits) => {
  expect(summaryOf(name, content, limits).unread).toBe(name);
  expect(summaryOf("outer.zip", zip({ [name]: content }), limits).unread).toBe(name);
});

test("no damage to a file makes it throw", () => {
  const deep = [`${"[".repeat(20_000)}${"]".repeat(20_000)}`, "<a>".repeat(20_000)];
  for (const content of deep) summaryOf("deep", content);
  const whole = [xlsx(GOLD), tar({ "a.tsv": lines(GOLD) }), json({ a: [GOLD] }), "<a b='1'><c>note-1</c></a>"];
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom(...whole), damage, (content, changes) => {
      const bytes = Buffer.from(bytesOf(content));
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      expect(summaryOf("damaged", bytes).documents).toBeInstanceOf(Array);
    }),
    { seed: 1, numRuns: 300 },
  );
});
