import { describe, expect, test } from "vitest";
import { defaultLimits, type Kind, type Limits, packTexts, readAnnotations, readTexts, type Source } from "../index.ts";
import { codesOf, file, folder, zip } from "../testing.ts";

const HEADER = "filename\tlabel\tstart_span\tend_span\ttext\tcode\n";
const ROW = "d\tA\t0\t3\ttos\t1\n";
const read = (source: Source | string, kind: Kind = "linked-mentions", limits: Partial<Limits> = {}) =>
  readAnnotations(
    typeof source === "string" ? file("run.tsv", source) : source,
    { kind },
    { ...defaultLimits, ...limits },
  );
const tos = { document: "d", label: "A", start: 0, end: 3, text: "tos", code: "1" };

describe("tables", () => {
  test.each([
    ["no header", ROW],
    ["no header, and a mark second", "d\tT1\tA\t0\t3\ttos\t1"],
    ["no header, and an index", `0\t${ROW}`],
    ["R's row names", `${HEADER}"1"\t${ROW}`],
    ["two names of one column", "id,document,label,start,end,span,text,code\n7,d.txt.ann,A,0.0,3.0,x,tos,1"],
    ["carriage returns alone", (HEADER + ROW).replaceAll("\n", "\r")],
    ["decimal commas and spaces", "Filename; Label; Start Span; End Span; Text; Code\n d ; A ;0,0; 3;tos; 1\n;;;;;\n"],
    ["JSON lines", '\n{"Doc": "d", "label": "A", "start": 0, "end": 3.0, "text": "tos", "code": 1, "p": NaN}\n'],
  ])("%s", (_, text) => expect(read(text)).toEqual({ annotations: [tos], documents: ["d"], problems: [] }));

  test.each([
    ["a raw line break before the code", "d\tA\t0\t9\ttos\n\nseca\t1\n", "tos\n\nseca"],
    ["a quoted line break", 'd\tA\t0\t3\t"a\n""b"""\t1\n', 'a\n"b"'],
    ["raw quotes", 'd\tA\t0\t3\t"a" b\t1\n', '"a" b'],
    ["a quote that the next row would close", 'd\tA\t0\t2\t"a\t1\nd\tA\t4\t6\tb"\t2\n', '"a'],
    ["a raw delimiter in the text", "d\tA\t0\t3\ta\tb\t1\n", "a\tb"],
  ])("%s leaves the code in its cell", (_, lines, text) => {
    const { annotations, problems } = read(HEADER + lines + ROW);
    expect([annotations[0], annotations.at(-1), problems]).toMatchObject([{ text, code: "1" }, tos, []]);
  });

  test("a line that continues no text is a row with bad offsets if it has the cells, and else no row", () => {
    const { problems } = read(`${HEADER}${ROW}\nstray\nd\tA\tx\t3\ttos\t1\n`);
    expect(problems).toMatchObject([
      { code: "bad-row", line: 4 },
      { code: "bad-offsets", line: 5 },
    ]);
  });

  test("a first row is no header, though its cells are columns' names", () => {
    expect(read("doc\tA\t0\t4\ttext\t1").annotations).toMatchObject([{ document: "doc", text: "text" }]);
  });

  test("JSON numbers keep every digit, and a document's list is its codes in order", () => {
    const { annotations } = read('{"id": 7, "codes": [15639231000119103, 250.0]}', "ranked-codes");
    expect(annotations.map(({ code }) => code)).toEqual(["15639231000119103", "250.0"]);
  });

  test.each([
    ["d\tA\t0\t3\ttos\n", "missing-column"],
    [`filename\tlabel\tbegin\tfinish\ttext\tcode\n${ROW}`, "missing-column"],
    ['{"doc": "d", "label": "A", "start": 0, "end": 3}', "missing-column"],
    ['[{"doc": "d"}]', "unreadable"],
    ["T1\tA 0 3\ttos", "unreadable"],
    ["%PDF-1.7", "unreadable"],
  ])("%j is refused as %s", (text, code) => expect(codesOf(read(text))).toEqual([`error ${code}`]));

  test("the first line that is not UTF-8 is named", () => {
    const bytes = Buffer.from(`${HEADER}${ROW}d\tA\t0\t3\tñ\t1\n`, "latin1");
    expect(read({ name: "run.tsv", bytes }).problems).toMatchObject([{ code: "not-utf8", line: 3 }]);
  });
});

test("BRAT: spaces, pieces, notes in any place, and other lines", () => {
  const lines = [
    "#1 AnnotatorNotes T2 GN:7",
    "T1 A 0 3 tos",
    "Tos de más de 3 días",
    "R1\tX Arg1:T1 Arg2:T2",
    "T2\tA 5 7;9 12\tab cde",
  ];
  expect(read(file("d.ann", `${lines.join("\r\n")}\n#2\tAnnotatorNotes T1\t1`))).toMatchObject({
    annotations: [tos, { start: 5, end: 12, code: "7", source: "GN" }],
    problems: [],
  });
});

describe("zips", () => {
  test("with both forms, kinds with spans take the .ann files and the others the tables", () => {
    const both = zip({ "a\\b/d.ann": "T1\tA 0 3\ttos", "d.tsv": "d\t9", "e.tsv": "", "d.txt": "tos, seca" });
    expect(read(both, "mentions").annotations).toMatchObject([{ document: "d", start: 0 }]);
    expect(read(both, "document-codes")).toMatchObject({ annotations: [{ code: "9" }], documents: ["d", "e"] });
  });

  test.each([
    [{ "a.tsv": `${ROW}e${ROW}`, "b.tsv": ROW }, "several-runs"],
    [{ "a/d.tsv": ROW, "b/d.tsv": ROW }, "several-runs"],
    [{ "run.tsv": ROW, "inner.zip": "" }, "too-large"],
    [{ "[Content_Types].xml": "" }, "unreadable"],
    [{ "model.bin": "" }, "unreadable"],
  ])("%j is refused as %s", (files, code) => expect(codesOf(read(zip(files)))).toEqual([`error ${code}`]));

  test.each([0, 6] as const)("at level %d, no changed byte or cut changes the rows unnoticed", (level) => {
    const { bytes } = zip({ "d.tsv": HEADER + ROW }, level);
    for (const at of bytes.keys()) {
      for (const damaged of [bytes.with(at, (bytes[at] as number) ^ 1), bytes.slice(0, at)]) {
        const { annotations } = read({ name: "run.zip", bytes: damaged });
        if (annotations.length > 0) expect(annotations).toEqual([tos]);
      }
    }
  });

  test("a zip that understates its size is refused", () => {
    const { bytes } = zip({ "d.tsv": ROW.repeat(100_000) });
    const buffer = Buffer.from(bytes);
    buffer.writeUInt32LE(ROW.length, buffer.lastIndexOf("PK\x01\x02") + 24);
    expect(codesOf(read({ name: "run.zip", bytes: buffer }))).toEqual(["error too-large"]);
  });
});

test.each([
  ["unpackedBytes", 2 * ROW.length + 501],
  ["entries", 2],
  ["rows", 2],
  ["lineBytes", ROW.length],
] as const)("the limit on %s is met exactly, and named", (limit, most) => {
  const files = { "d.tsv": ROW + "\n".repeat(500), "e.tsv": `ñ${ROW.slice(1)}` };
  for (const source of [zip(files), folder(files)]) {
    expect(read(source, "mentions", { [limit]: most }).problems).toEqual([]);
    const { problems } = read(source, "mentions", { [limit]: most - 1 });
    expect(problems).toMatchObject([{ code: "too-large", message: expect.stringContaining(`limit of ${most - 1} `) }]);
  }
});

describe("texts", () => {
  test("are kept exactly, and repacked to the same bytes whatever lay beside them", () => {
    const texts = readTexts(
      zip({ "z/b.txt": "\ufeffb\r\n", "a.txt": "a", "a.ann": "T1\tA 0 1\ta", "gold.txt": HEADER + ROW }),
    );
    expect([...texts]).toEqual([
      ["a", "a"],
      ["b", "\ufeffb\r\n"],
    ]);
    expect(packTexts(texts)).toEqual(packTexts(readTexts(file("t.csv", 'id,text\nb,"\ufeffb\r\n"\na,a\n'))));
  });

  test("with names that no file could have survive repacking", () => {
    const texts = new Map([
      ["../a", "x"],
      ["readme", "y"],
    ]);
    for (const one of texts)
      expect(readTexts({ name: "t.zip", bytes: packTexts(new Map([one])) })).toEqual(new Map([one]));
  });

  test.each(["id,text\na,one, two\n", "id\ttext\na\tone\ntwo\n", HEADER + ROW])(
    "%j would give cut texts, and is refused",
    (table) => expect(() => readTexts(file("t.csv", table))).toThrow("Cannot use the texts"),
  );
});

test("in a table with no header whose rows mostly have no text, a row that has one is read too", () => {
  const { annotations } = read("d\tA\t0\t3\nd\tA\t4\t7\nd\tA\t8\t20\ttos\n", "mentions");
  expect(annotations.map(({ end }) => end)).toEqual([3, 7, 20]);
});
