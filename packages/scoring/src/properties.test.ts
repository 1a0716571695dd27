import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as scoring from "./index.ts";
import { type Annotation, evaluate, metricOf, type ScoringOptions, type Source, writeTable } from "./index.ts";
import { file, folder, zip } from "./testing.ts";

fc.configureGlobal({ seed: 2027, numRuns: 30 });

const labels = ["A", "B"];
const everyKind = [
  ...scoring.kinds.map((kind) => (/^(document|ranked)-codes/.test(kind) ? { kind } : { kind, labels })),
  { kind: "document-classes", labels, primary: "macro_f1" },
  { kind: "mentions", labels, primary: "B.recall" },
  { kind: "linked-mentions", labels, endToEnd: { classes: labels } },
  { kind: "given-codes", places: "pluscodes", primary: "accuracy_at_161km" },
].map((spec) => scoring.resolveOptions(spec as scoring.ScoreSpec));

const row = fc
  .record({
    document: fc.constantFrom("d1", "d2", "día 3"),
    label: fc.constantFrom(...labels),
    start: fc.nat(3),
    length: fc.integer({ min: 1, max: 2 }),
    text: fc.constantFrom("tos", '"clic" seco', "a, b; c", "dos\nlíneas", "👦"),
    code: fc.constantFrom("8FH49R2C+7Q", "8FH49R2C+8Q", "9C3XGV4C+XV"),
    source: fc.constantFrom("GN", "PC", "SCTID"),
    class: fc.constantFrom(...labels),
  })
  .map(({ length, ...rest }): Annotation => ({ ...rest, end: rest.start + length }));
const rows = fc.array(row, { minLength: 1, maxLength: 25, size: "max" });

const table = (annotations: Annotation[], options: ScoringOptions): Source => ({
  name: "run.tsv",
  bytes: writeTable(annotations, options),
});
const referenceOf = (gold: Annotation[], options: ScoringOptions) =>
  scoring.prepareReference({ released: scoring.readReleased({ options }), gold: table(gold, options) });

describe.each(everyKind)("$kind, ranked by $primary", (options) => {
  const resultOf = (gold: Annotation[], run: Annotation[]) =>
    evaluate(referenceOf(gold, options), table(run, options)).result as scoring.Result;
  const primaryOf = (gold: Annotation[], run: Annotation[]) => metricOf(resultOf(gold, run), options.primary);
  const subjectOf = ({ document, label, start, end }: Annotation): string =>
    JSON.stringify([document, scoring.hasSpans(options) && [start, end], scoring.findsMentions(options) && label]);
  const holds = (check: (gold: Annotation[], run: Annotation[]) => void) => fc.assert(fc.property(rows, rows, check));

  test("gold scores 1 against itself", () => {
    const whole = ["GN", "PC", "SCTID"].map((source, start) => ({ start: 9 + start, end: 20, label: "B", source }));
    holds((some) => {
      const gold = [...some, ...whole.map((more) => ({ ...(some[0] as Annotation), ...more }))];
      expect(primaryOf(gold, gold)).toBe(1);
    });
  });

  test("the order of rows changes nothing, while each mention's rows keep theirs", () =>
    holds((gold, run) => {
      const reordered = (some: Annotation[]) => some.toSorted((a, b) => scoring.byName(subjectOf(b), subjectOf(a)));
      expect(resultOf(reordered(gold), reordered(run))).toEqual(resultOf(gold, run));
    }));

  test("background rows and repeats change nothing", () =>
    holds((gold, run) => {
      const background = gold.map((one) => ({ ...one, document: "background" }));
      expect(resultOf([...gold, ...gold], [...background, ...run, ...run])).toEqual(resultOf(gold, run));
    }));

  test("removing a right answer never raises the primary metric", () =>
    holds((gold, others) => {
      const [right] = gold as [Annotation];
      const answer = scoring.answerColumn(options) ?? "label";
      const isSame = (one: Annotation) =>
        subjectOf(one) === subjectOf(right) && (scoring.hasSpans(options) || one[answer] === right[answer]);
      const rest = others.filter((one) => !isSame(one));
      expect(primaryOf(gold, rest)).toBeLessThanOrEqual(primaryOf(gold, [right, ...rest]) + 1e-12);
    }));

  test("the tally of some documents gives the score of a gold of just those", () =>
    holds((gold, run) => {
      const reference = referenceOf(gold, options);
      const tally = JSON.parse(JSON.stringify(evaluate(reference, table(run, options)).tally));
      const picks = [...reference.scoredDocuments.keys()].slice(-2).map((document) => ({ tally, document }));
      const some = gold.filter(({ document }) => reference.scoredDocuments.slice(-2).includes(document));
      expect(scoring.metricOfDocuments(picks)).toBeCloseTo(primaryOf(some, run), 12);
    }));

  test("the matcher agrees with sets of strings", () =>
    holds((gold, run) => {
      const keysOf = (some: Annotation[]): Set<string> => {
        const firsts = some.filter((one, at) => some.findIndex((other) => subjectOf(other) === subjectOf(one)) === at);
        const answer = options.endToEnd ? "label" : (scoring.answerColumn(options) ?? "label");
        const answerOf = (one: Annotation) => one[answer]?.slice(0, options.places ? 8 : undefined);
        return new Set((scoring.hasSpans(options) ? firsts : some).map((one) => subjectOf(one) + answerOf(one)));
      };
      const [ofGold, ofRun] = [keysOf(gold), keysOf(run)];
      const judged = scoring.outcomes(referenceOf(gold, options), table(run, options));
      expect(judged.filter((one) => one.gold)).toHaveLength(ofGold.size);
      expect(judged.filter((one) => one.verdict === "matched")).toHaveLength(
        [...ofGold].filter((key) => ofRun.has(key)).length,
      );
      expect(scoring.predictions(options, table(run, options))).toHaveLength(ofRun.size);
    }));

  test("every form of a run gives one result", () =>
    holds((gold, run) => {
      const header = scoring.columnsOf(options);
      const read = scoring.readAnnotations(table(run, options), options).annotations;
      const cells = read.map((one) => Object.values(one));
      const quoted = (some: unknown[][], delimiter: string) =>
        some
          .map((line) => `${line.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(delimiter)}\r\n`)
          .join("");
      const forms = [
        file("a.csv", `\ufeffMy run\r\n\r\n${quoted([header, ...cells], ";")}`),
        file(
          "a.csv",
          quoted(
            [header, ...cells].map((line, index) => [index, ...line.toReversed()]),
            ",",
          ),
        ),
        file("a.jsonl", read.map((one) => JSON.stringify(one)).join("\n")),
        zip({ "out/run.txt": quoted([header, ...cells], "\t"), "README.md": "", "out/d1.txt": "a text" }),
      ];
      if (!options.endToEnd && scoring.answerColumn(options) !== "class")
        forms.push(file("a.tsv", quoted(cells, "\t")));
      const files: Record<string, string> = {};
      for (const [id, one] of run.entries()) {
        const note = `#${id}\tAnnotatorNotes T${id}\t${one[scoring.answerColumn(options) ?? "code"]}\n`;
        files[`${one.document}.ann`] =
          `${files[`${one.document}.ann`] ?? ""}T${id}\t${one.label} ${one.start} ${one.end}\tx\n${note}`;
      }
      const reference = referenceOf(gold, options);
      for (const form of options.endToEnd ? forms : [...forms, zip(files), folder(files)]) {
        expect(evaluate(reference, form).result).toEqual(resultOf(gold, run));
      }
    }));

  test("arbitrary bytes give a problem or a score, and never a crash", () =>
    fc.assert(
      fc.property(
        rows,
        fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 9, 10, 34, 43, 45, 123, 255))),
        fc.uint8Array(),
        (gold, changes, noise) => {
          const reference = referenceOf(gold, options);
          const damaged = [writeTable(gold, options), zip({ "run.tsv": writeTable(gold, options) }).bytes];
          for (const bytes of damaged) for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
          for (const bytes of [noise, ...damaged]) {
            const { problems, result } = evaluate(reference, { name: "run", bytes });
            expect(problems).toEqual(scoring.check(reference.released, { name: "run", bytes }));
            expect(result !== null || problems[0]?.severity === "error").toBe(true);
            expect(JSON.stringify(problems)).not.toContain("\\u0000");
            scoring.anyAnnotations({ name: "run", text: new TextDecoder().decode(bytes) }, scoring.defaultLimits);
          }
        },
      ),
    ));
});

test.each(["median_error_km", "auc"])("the tally's distances give %s", (primary) => {
  const options = scoring.resolveOptions({ kind: "given-codes", places: "pluscodes", primary });
  fc.assert(
    fc.property(rows, rows, (gold, run) => {
      const { tally, result } = evaluate(referenceOf(gold, options), table(run, options));
      expect(scoring.metricFromDistances(tally as scoring.Tally, tally?.distances?.flat() ?? [])).toBe(
        result?.metrics[primary],
      );
    }),
  );
});
