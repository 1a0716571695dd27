import { describe, expect, test } from "vitest";
import { type ScoreSpec, score, UnusableInput } from "./index.ts";
import { type Cells, codesOf, file, folder, SPANS, tsv } from "./testing.ts";

const ner: ScoreSpec = { kind: "mentions", labels: ["A", "B"], dropLabels: ["UNCLEAR"] };
const spans = (...rows: Cells[]) => tsv(SPANS, ...rows);
const coded = (...codes: string[]) => tsv([...SPANS, "code"], ...codes.map((code) => ["d", "A", 0, 4, "tos", code]));

describe("mentions", () => {
  const gold = spans(["d", "A", 0, 4], ["d", "B", 10, 14], ["e", "A", 0, 4]);

  test("a document that the run omits has its gold missed, and background is not scored", () => {
    const run = spans(["d", "A", 0, 4], ["d", "A", 10, 14], ["background", "A", 0, 4]);
    const { metrics, labels } = score({ as: ner, gold, run });
    expect(metrics).toMatchObject({ tp: 1, fp: 1, fn: 2, precision: 0.5, recall: 1 / 3, f1: 0.4, overlap_f1: 0.4 });
    expect(labels?.B).toEqual({ precision: 0, recall: 0, f1: 0, tp: 0, fp: 0, fn: 1 });
  });

  test("a list of documents, or an empty .ann, makes predictions in a document count", () => {
    const run = spans(["d", "A", 0, 4], ["quiet", "A", 0, 4]);
    const listed = score({ as: ner, gold, run, documents: file("list.txt", "d.txt\r\nquiet\r\n") });
    expect(listed.metrics).toMatchObject({ tp: 1, fp: 1, fn: 1 });
    const brat = folder({ "d.ann": "T1\tA 0 4\ttos\n", "quiet.ann": "" });
    expect(score({ as: ner, gold: brat, run }).metrics).toMatchObject({ tp: 1, fp: 1, fn: 0 });
  });

  test("dropped labels are no false positives, and unknown labels and bad offsets are", () => {
    const run = spans(
      ["d", "A", 0, 4],
      ["d", "unclear", 5, 6],
      ["d", "X", 10, 14],
      ["d", "B", -1, 14],
      ["d", "B", "x", 1],
    );
    expect(score({ as: ner, gold, run }).metrics).toMatchObject({ tp: 1, fp: 3, overlap_precision: 0.25 });
    expect(score({ as: { ...ner, otherLabels: "drop" }, gold, run }).metrics).toMatchObject({ fp: 2 });
  });

  test("overlap is a maximum matching, where a greedy one would find one pair", () => {
    const report = score({
      as: ner,
      gold: spans(["d", "A", 0, 10], ["d", "A", 2, 3]),
      run: spans(["d", "A", 1, 4], ["d", "A", 8, 12]),
    });
    expect(report.metrics?.overlap_f1).toBe(1);
  });

  test("with no texts, only a run that names no gold document is rejected for its documents", () => {
    const report = score({ as: ner, gold, run: spans(["other", "A", 0, 4]) });
    expect(codesOf(report)).toEqual(["error unknown-documents"]);
    expect(report.metrics).toBeUndefined();
  });

  test("gold that no run could match is unusable, and a skipped line of gold is told", () => {
    for (const bad of [spans(), spans(["d", "A", 4, 0]), spans(["d", "X", 0, 4])]) {
      expect(() => score({ as: ner, gold: bad, run: gold })).toThrow(UnusableInput);
    }
    const report = score({ as: ner, gold: spans(["d", "A", 0, 3, "tos"], ["stray"]), run: gold });
    expect(report.goldProblems).toMatchObject([{ code: "bad-row", line: 3 }]);
  });
});

describe("codes", () => {
  test.each([
    ["a+b", "B | A", 1],
    ["a+b", "a", 0],
    ["22253000", "22253000.0", 1],
    ["250", "250.0", 0],
    ["8FH49R2C+7Q", "7Q+8FH49R2C", 0],
    ["1.47E+016+5", "5+1.47e+016", 1],
    ["1.47E+016", "016+1.47E", 0],
  ])("gold %s against %s scores %d", (gold, run, accuracy) => {
    expect(score({ as: "symptemist/linking", gold: coded(gold), run: coded(run) }).metrics?.accuracy).toBe(accuracy);
  });

  test("the first row is the answer, and the others are candidates, each counted once", () => {
    const run = coded("x", "x", "x", "y", "z", "w", "a");
    expect(score({ as: "symptemist/linking", gold: coded("a"), run }).metrics).toMatchObject({
      accuracy: 0,
      accuracy_at_1: 0,
      accuracy_at_5: 1,
    });
    const linked = score({ as: { kind: "linked-mentions", labels: ["A"] }, gold: coded("a"), run });
    expect(linked.metrics).toMatchObject({ tp: 0, fp: 1, fn: 1 });
  });

  test.each(["linked-mentions", "given-codes"] as const)("in %s, the first is chosen before any is dropped", (kind) => {
    const as: ScoreSpec = { kind, labels: ["A"], outsideGazetteer: "drop-run" };
    const report = score({ as, gold: coded("a"), run: coded("x", "a"), codes: tsv(["code", "term"], ["a", "tos"]) });
    expect(report.metrics).toMatchObject(
      kind === "given-codes" ? { correct: 0, accuracy_at_5: 1 } : { tp: 0, fp: 0, fn: 1 },
    );
    expect(report.dropped).toEqual({ gold: 0, run: 1 });
  });

  test("a document's composite is its parts, and MAP averages over documents that have gold codes", () => {
    const gold = tsv(["d", "a+b"], ["e", "c"], ["quiet", ""]);
    const run = tsv(["d", "x"], ["d", "b"], ["d", "b"], ["d", "a"], ["quiet", "a"]);
    const { metrics } = score({ as: { kind: "ranked-codes" }, gold, run });
    expect(metrics).toMatchObject({ map: (1 / 2 + 2 / 3) / 2 / 2, tp: 2, fp: 2, fn: 1 });
  });

  test("slices keep a mention at a distance of exactly 0.2", () => {
    const rows = ["Abcde ", "abcdx", "abcdefx", "zzz"].map((text, start) => ["d", "A", start, 9, text, `c${start}`]);
    const gold = tsv([...SPANS, "code"], ...rows);
    const train = tsv([...SPANS, "code"], ["t", "A", 0, 5, "abcde", "c0+c1"], ["t", "A", 0, 7, "abcdefg", "c2"]);
    expect(score({ as: "symptemist/linking", gold, run: gold, train: [train] }).slices).toMatchObject({
      "train-filtered": { total: 3 },
      "train-filtered-0.2": { total: 2 },
      "unseen-codes": { total: 1, correct: 1 },
    });
  });
});

describe("classes", () => {
  test("a document is right when its whole set is, and macro F1 is over the gold's classes", () => {
    const as: ScoreSpec = { kind: "document-classes", labels: ["HER2+", "b", "unused"] };
    const gold = tsv(["id", "label"], [1, "HER2+|b"], [2, "b"], [3, "None"]);
    const run = tsv(["id", "class"], [1, "B"], [1, "her2+"], [2, "b+unused"]);
    const { metrics } = score({ as, gold, run });
    expect(metrics).toMatchObject({ accuracy: 2 / 3, macro_f1: 1, tp: 3, fp: 1, fn: 0 });
  });

  test("a given mention is matched by its span alone, and one with no answer is wrong", () => {
    const gold = tsv(
      [...SPANS, "class"],
      ["d", "A", 0, 4, "", "OTHER"],
      ["d", "A", 5, 9, "", "OTHER"],
      ["d", "A", 10, 14, "", "None"],
    );
    const run = tsv(["doc", "start", "end", "class"], ["d", 0, 4, "other"], ["d", 10, 14, "OTHER"]);
    const report = score({ as: "meddoplace/classification", gold, run });
    expect(report.metrics).toMatchObject({ correct: 1, total: 2 });
    expect(codesOf(report)).toEqual(["warning unanswered"]);
  });
});

describe("places", () => {
  const places = (...codes: string[]) =>
    tsv([...SPANS, "code", "source"], ...codes.map((code, start) => ["d", "GPE_NOM", start, 9, "", code, "GN"]));
  const geonames = tsv([1, "a", "a", "", 0, 0], [2, "b", "b", "", 0, 0], [3, "c", "c", "", 0, 1]);
  const half = Math.PI * 6371.009;

  test("ids at the same coordinates are right, an unknown one is as wrong as can be, and NOCODE is left out", () => {
    const gold = places("1", "1", "1", "NOCODE");
    const { metrics = {} } = score({ as: "meddoplace/geonames", gold, run: places("2", "3", "9", "1"), geonames });
    expect(metrics).toMatchObject({ correct: 1, total: 3, accuracy_at_161km: 2 / 3 });
    expect(metrics.median_error_km).toBeCloseTo(half / 180, 9);
    expect(metrics.mean_error_km).toBeCloseTo((half / 180 + half) / 3, 9);
    expect(metrics.auc).toBeCloseTo((Math.log1p(half / 180) + Math.log1p(half) / 2) / Math.log(20039) / 2, 12);
  });

  test("a gold code that cannot be located, or no dump, makes the gold unusable", () => {
    const inputs = { as: "meddoplace/geonames", gold: places("9"), run: places("1") };
    expect(() => score({ ...inputs, geonames })).toThrow(/run.tsv:2: .*cannot be located/);
    expect(() => score(inputs)).toThrow(/needs a GeoNames dump/);
  });
});
