import fc from "fast-check";
import { expect, test } from "vitest";
import { anyAnnotations, defaultLimits, presets, score, UnusableInput } from "../index.ts";
import { file, zip } from "../testing.ts";

const cell = fc.constantFrom(
  ...["d", "d", "SINTOMA", "0", "3", "9", "-1", "", " ", '"', '"a', 'b"', "a+b", "GN", "OTHER", "T1"],
);
const cells = fc.array(cell, { maxLength: 10 });
const line = fc.oneof(
  cells,
  cells.map((more) => ["d", "SINTOMA", "0", "9", ...more]),
  fc.shuffledSubarray(["id", "label", "start", "end", "text", "code", "source", "class"], { minLength: 5 }),
  cells.map((more) => [JSON.stringify({ id: "d", start: more[0], end: more[1], code: more[2], class: more })]),
  cells.map((more) => ["T1", more.join(" ")]),
  cells.map((more) => ["#1", "AnnotatorNotes T1", ...more]),
);
const text = fc
  .tuple(fc.array(line), fc.constantFrom("\t", ","), fc.constantFrom("\n", "\r\n"))
  .map(([lines, delimiter, ending]) => lines.map((one) => one.join(delimiter)).join(ending));
const source = fc
  .tuple(text, fc.constantFrom("d.tsv", "d.ann", "d.txt"), fc.boolean())
  .map(([content, name, isZipped]) => (isZipped ? zip({ [name]: content, "e.tsv": "" }) : file(name, content)));

test("a ragged file in any role gives a report or names the input, and never a crash", () => {
  const role = fc.constantFrom("run", "texts", "codes", "documents", "geonames");
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(presets)), source, source, role, (as, gold, other, role) => {
      Array.from(
        anyAnnotations({ name: gold.name, text: new TextDecoder().decode(gold.bytes) }, defaultLimits).annotations(),
      );
      try {
        const report = score({ as, gold, run: gold, train: [gold], [role]: other });
        expect(Object.values(report.metrics ?? {}).every(Number.isFinite)).toBe(true);
      } catch (error) {
        expect(error).toBeInstanceOf(UnusableInput);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
