import { expect, test } from "vitest";
import { score } from "./index.ts";
import { codesOf, file, folder, SPANS, tsv, zip } from "./testing.ts";

// With one row or one file, "some" is also "all", so a warning must not turn into a refusal that the rules lack.

const as = "distemist/entities";
const row = ["a", "ENFERMEDAD", 0, 3, "tos"];
const line = "T1\tENFERMEDAD 0 3\ttos\n";
const gold = tsv(SPANS, row);

test("a lone mention with no note has no code, and is a false positive", () => {
  const linked = tsv([...SPANS, "code"], [...row, "1"]);
  const report = score({ as: "distemist/linking", gold: linked, run: file("a.ann", line) });
  expect(report.metrics).toMatchObject({ tp: 0, fp: 1, fn: 1 });
  expect(codesOf(report)).toEqual(["warning unanswered"]);
});

test("a lone GeoNames id that is unknown is half the way round the Earth", () => {
  const place = (id: string) => tsv([...SPANS, "code", "source"], [...row, id, "GN"]);
  const geonames = tsv([1, "", "", "", 40, -3].map((cell) => `"${cell}"`));
  const report = score({ as: "meddoplace/geonames", gold: place("1"), run: place("2"), geonames });
  expect(report.metrics?.mean_error_km).toBeCloseTo(Math.PI * 6371.009);
  expect(codesOf(report)).toEqual(["warning unknown-code"]);
});

test.each([undefined, folder({ "a.txt": "tos" })])("a run's empty .ann names a known document", (texts) => {
  const report = score({ as, gold, texts, run: zip({ "a.ann": "", "other.ann": line }) });
  expect(report.metrics).toMatchObject({ tp: 0, fp: 0, fn: 1 });
});

test("an empty file that is marked as deflated and has no stream is empty", () => {
  const run = zip({ "a.ann": line, "b.ann": "" }, 0);
  const bytes = Buffer.from(run.bytes);
  bytes.writeUint16LE(8, bytes.lastIndexOf("PK\x01\x02") + 10);
  expect(score({ as, gold, run: { ...run, bytes } }).metrics?.f1).toBe(1);
});

test("a gold's bad offsets matter only in rows that are scored", () => {
  const faulty = tsv(SPANS, row, ["a", "OTRA", 9, 5, "tos"], ["b", "ENFERMEDAD", 9, 5, "tos"]);
  expect(score({ as, gold: faulty, run: gold, documents: file("list", "a") }).metrics?.f1).toBe(1);
  expect(() => score({ as, gold: faulty, run: gold })).toThrow(/run.tsv:4: 1 row has offsets that are no span/);
});

test.each(["tos\nseca, y, no, sí, o", "tos, y\nseca"])("an unquoted text goes on past a line break: %j", (text) => {
  const run = file("run.csv", `${SPANS}\na,ENFERMEDAD,0,${text.length},${text}\n`);
  expect(score({ as, gold, run, texts: folder({ "a.txt": text }) }).problems).toEqual([]);
});

test("a table with no header may have both an index and a mark", () => {
  expect(score({ as, gold, run: tsv([0, ...row.toSpliced(1, 0, "T1")]) }).metrics?.f1).toBe(1);
});

test.each(["NFC", "NFD"])("a label matches however its accents are encoded: options in %s", (form) => {
  const labelled = (as: string) => tsv(SPANS, row.with(1, "SÍNTOMA".normalize(as)));
  const options = { kind: "mentions" as const, labels: ["SÍNTOMA".normalize(form)], primary: "SÍNTOMA.f1" };
  expect(score({ as: options, gold: labelled("NFC"), run: labelled("NFD") }).metrics?.f1).toBe(1);
});
