import { expect, test } from "vitest";
import { givenMentions, goldProblems, prepareReference, readReleased, resolveOptions, validate } from "../index.ts";
import { type Cells, codesOf, folder, SPANS, tsv } from "../testing.ts";

const as = "symptemist/ner";
const row = (start: number | string, end: number, text = "tos", document = "d"): Cells => [
  document,
  "SINTOMA",
  start,
  end,
  text,
];

test.each([
  ["niñó con tos.", 11, 14, "bytes"],
  ["👦👦 con tos.", 9, 12, "UTF-16"],
  ["a\r\nb\r\ntos.", 4, 7, "carriage return in a text counts"],
  ["a\nb\ntos...", 6, 9, "gained carriage returns"],
  ["\ufeffcon tos.", 4, 7, "byte-order mark"],
  ["con tos.", 4, 6, "inclusive"],
  ["con tos.", 3, 6, "one too small"],
  ["con tos.", 5, 8, "count from 1"],
  ["con tos.", 0, 3, "whole document"],
  ["nin\u0303o\u0301 tos.", 5, 8, "normalised to NFC"],
])("shifted offsets in %j name their cause", (text, start, end, cause) => {
  const { problems } = validate({ as, run: tsv(SPANS, row(start, end)), texts: folder({ "d.txt": `${text}    ` }) });
  expect(problems).toMatchObject([
    { severity: "error", code: "offset-mismatch", line: 2, message: expect.stringContaining(cause) },
  ]);
});

test("half the rows mismatching is a warning, and white space and quotes are no mismatch", () => {
  const texts = folder({ "d.txt": '👦 tos\nseca "x"' });
  const run = tsv(SPANS, row(2, 10, "tos  seca"), row(11, 14, '"x"'), row(0, 2), row(1, 3));
  expect(validate({ as, run, texts }).problems).toMatchObject([{ severity: "warning", count: 2, line: 4 }]);
});

test("many of one problem are one entry, with a count and the first places", () => {
  const run = tsv(SPANS, row(0, 3), ...Array.from({ length: 9 }, (_, more) => row(0, 4 + more)));
  const [problem] = validate({ as, run, texts: folder({ "d.txt": "tos" }) }).problems;
  expect(problem).toMatchObject({
    code: "bad-offsets",
    count: 9,
    line: 3,
    message: expect.stringContaining("3 characters"),
  });
  expect(problem?.places?.map(({ line }) => line)).toEqual([3, 4, 5, 6, 7]);
});

test("some unknown documents, few covered and repeats are warnings", () => {
  const texts = folder({ "d.txt": "tos", "e.txt": "", "f.txt": "" });
  const run = tsv(SPANS, row(0, 3), row(0, 3), row(0, 3, "tos", "x"));
  expect(codesOf(validate({ as, run, texts }))).toEqual([
    "warning unknown-documents",
    "warning duplicate",
    "warning low-coverage",
  ]);
});

test("codes outside the gazetteer are an error only when all are", () => {
  const check = (...codes: string[]) =>
    codesOf(
      validate({ as: "pharmaconer/indexing", run: tsv(...codes.map((code) => ["d", code])), codes: tsv(["a", "tos"]) }),
    );
  expect(check("A")).toEqual([]);
  expect(check("a", "1.47E+016")).toEqual(["warning unknown-code", "warning damaged-code"]);
  expect(check("b")).toEqual(["error unknown-code"]);
  expect(check("")).toEqual(["error empty"]);
});

test("a user's text reaches a message with no control characters", () => {
  const { problems } = validate({ as, run: tsv(SPANS, ["d", "\u001b[2J\0", 0, 3, "tos"]) });
  expect(JSON.stringify(problems)).not.toMatch(/\\u00/);
});

test("given mentions hold no answer, and tell nothing by their order or of the scored documents", () => {
  const released = readReleased({ options: resolveOptions("symptemist/linking") });
  const gold = tsv(
    [...SPANS, "code"],
    [...row(0, 3, "tos", "e"), "1"],
    [...row(5, 8), "2"],
    [...row(0, 3), "3"],
    [...row(0, 3), "4"],
  );
  const table = givenMentions(prepareReference({ released, gold, documents: tsv(["e"]) }));
  expect(table).toEqual(tsv(SPANS, row(0, 3), row(5, 8), row(0, 3, "tos", "e")).bytes);
});

test("an organizer hears of gold that does not fit the texts", () => {
  const released = readReleased({ options: resolveOptions(as), texts: folder({ "d.txt": "tos seca" }) });
  const gold = tsv(SPANS, row(0, 3), row(0, 3), row(1, 4), row(0, 3, "tos", "lost"), ["d", "X", 0, 3, "tos"]);
  const problems = goldProblems(prepareReference({ released, gold }));
  expect(problems.map(({ code }) => code)).toEqual([
    "unknown-documents",
    "unknown-label",
    "offset-mismatch",
    "duplicate",
  ]);
});
