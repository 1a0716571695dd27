import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Corpus, Mention } from "./corpus.ts";
import { readConll } from "./read-conll.ts";
import { sentences } from "./segments.ts";
import { writeConll } from "./write-conll.ts";
import { writeBrat, writePubAnnotation } from "./write-standoff.ts";

const texts = new Map([
  ["a", "\ufeff😀 Tomó  ácido fólico (B9).\r\nSin anti-IgG."],
  ["b", 'Le dieron "aspirina" y después más aspirina, durante dos semanas. Alta.'],
]);

function mention(document: string, text: string, more: Partial<Mention> = {}): Mention {
  const whole = texts.get(document) ?? "";
  const start = [...whole.slice(0, whole.lastIndexOf(text))].length;
  return { document, label: "DRUG", start, end: start + [...text].length, text, ...more };
}
const corpusOf = (...annotations: Mention[]): Corpus => ({ annotations, documents: ["a", "b"], texts });
const tagged = (lines: string, name = "out.conll") => readConll([{ name, text: lines.replaceAll("|", "\n") }], texts);

describe("sentences and tokens", () => {
  test("offsets count code points", () => {
    expect(sentences("😀 Sí. No").map((tokens) => tokens.map(({ text, start }) => `${text}@${start}`))).toEqual([
      ["😀@0", "Sí@2", ".@4"],
      ["No@6"],
    ]);
  });

  test("a long text is cut as the segmenter cuts it whole", () => {
    const text = "El Dr. Ruiz dio 2,5 mg. de anti-IgG (ver p. 3). ¿Mejoró? Sí; l'eau, más. ".repeat(90);
    const whole = (granularity: "word" | "sentence") =>
      [...new Intl.Segmenter("en", { granularity }).segment(text)]
        .map((one) => one.segment)
        .filter((one) => one.trim());
    expect(sentences(text)).toHaveLength(whole("sentence").length);
    expect(sentences(text).flatMap((tokens) => tokens.map((token) => token.text))).toEqual(whole("word"));
  });
});

describe("writing CoNLL", () => {
  test("what it cannot hold is counted", () => {
    const written = writeConll(
      corpusOf(mention("a", "ácido fólico", { code: "1" }), mention("a", "fólico"), mention("b", " más")),
    );
    expect(written.mentions).toBe(2);
    expect(written.losses.map(({ what, count }) => [what, count])).toEqual([
      ["Kept without its code, source or class", 1],
      ["Left out: overlaps a mention that is at least as long", 1],
      ["Trimmed: starts or ends with white space", 1],
    ]);
  });

  test("any mentions that do not overlap come back, with or without the offset columns", () => {
    const characters = fc.array(fc.constantFrom(...'abÁ1😀中.,-#" \n'), { minLength: 1, maxLength: 60 });
    const property = fc.property(characters, fc.uniqueArray(fc.nat(60)), fc.boolean(), (text, cuts, bare) => {
      const ends = cuts.filter((cut) => cut <= text.length).sort((x, y) => x - y);
      const annotations = ends
        .slice(1)
        .map((end, at) => ({
          document: "d",
          label: "X",
          start: ends[at] ?? 0,
          end,
          text: text.slice(ends[at], end).join(""),
        }))
        .filter((one) => one.text === one.text.trim());
      fc.pre(annotations.length > 0);
      const only = new Map([["d", text.join("")]]);
      const written = writeConll({ annotations, documents: ["d"], texts: only }).text;
      const file = { name: "d.conll", text: bare ? written.replace(/\t.*\t/g, "\t") : written };
      expect(readConll([file], only).corpus.annotations).toEqual(annotations);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("reading a tagger's output", () => {
  const folic = mention("a", "ácido fólico");

  test.each([
    ["a file for each document", "😀 O|Tomó O|ácido B-DRUG|fólico I-DRUG", "a.conll"],
    ["a name after -DOCSTART-", "-DOCSTART- a.txt|😀 O|Tomó O|ácido B-DRUG|fólico I-DRUG", undefined],
    [
      "lower case, subwords and unknown tokens",
      "# newdoc id = a|[UNK] O|tomo O|aci B-DRUG|##do I-DRUG|folico I-DRUG|-LRB- O",
      undefined,
    ],
    ["BIOES, after the gold's column", "😀 O O|Tomó O O|ácido O B-DRUG|fólico O E-DRUG", "a.conll"],
    ["offsets in bytes", "😀 a 3 7 O|Tomó a 8 13 O|ácido a 15 21 B-DRUG|fólico a 22 29 I-DRUG", undefined],
  ])("%s", (_, lines, name) => {
    expect(tagged(lines, name).corpus.annotations).toEqual([folic]);
  });

  test("documents with no names are found by their words", () => {
    const bare = writeConll(corpusOf(folic, mention("b", "aspirina"))).text.replace(/\t.*\t/g, " ");
    expect(tagged(bare).corpus.annotations).toEqual([folic, mention("b", "aspirina")]);
  });

  test("after a sentence that was cut short, the next is found", () => {
    const { corpus } = tagged("Le O|dieron O||aspirina B-DRUG|, O|durante O|dos O", "b.conll");
    expect(corpus.annotations).toEqual([mention("b", "aspirina")]);
  });

  test("a mention that is not in the text is counted, not guessed", () => {
    const { corpus, losses } = tagged("Le O|dieron O|`` O|[UNK] B-DRUG|'' O|y O|después O|más O", "b.conll");
    expect(corpus.annotations).toEqual([]);
    expect(losses).toMatchObject([{ count: 1, example: "b.conll:4" }]);
  });

  test("bad input names its cause", () => {
    expect(() => tagged("Le O|dieron VERB", "b.conll")).toThrow(/b.conll:2: .* does not end in a tag/);
    expect(() => tagged("other O|words O", "b.conll")).toThrow(/most tokens of "b" are not in its text/);
    expect(() => tagged("-DOCSTART- c|Le O")).toThrow(/no document "c"/);
    expect(() => readConll([{ name: "x", text: "Le O" }])).toThrow(/no offsets/);
  });
});

describe("writing stand-off files", () => {
  test("BRAT splits a mention at a line break, and keeps codes and votes", () => {
    const { files } = writeBrat(corpusOf({ ...mention("a", "(B9).\r\nSin", { code: "7" }), votes: 3 } as Mention));
    expect(files.map((file) => file.name)).toEqual(["a.ann", "a.txt", "b.ann", "b.txt"]);
    expect(files[0]?.text).toBe("T1\tDRUG 22 27;29 32\t(B9). Sin\n#1\tAnnotatorNotes T1\t7\nA1\tVotes T1 3\n");
  });

  test("a document's name cannot lead out of the folder", () => {
    const { files, losses } = writeBrat({ annotations: [{ document: "../x", start: 0, end: 1 }], documents: [] });
    expect(files).toEqual([]);
    expect(losses).toMatchObject([{ count: 1 }]);
  });

  test("PubAnnotation holds the text, spans and attributes", () => {
    const { files } = writePubAnnotation(corpusOf(mention("b", "Alta", { code: "7" })));
    expect(JSON.parse(files[1]?.text ?? "")).toEqual({
      sourcedb: "goldrun",
      sourceid: "b",
      text: texts.get("b"),
      denotations: [{ id: "T1", span: { begin: 66, end: 70 }, obj: "DRUG" }],
      attributes: [{ id: "A1", subj: "T1", pred: "code", obj: "7" }],
    });
  });
});

test("a CoNLL line with a million spaces in it is read", () => {
  const text = `a${" ".repeat(1_000_000)}b\t0\t3\tB-X`;
  expect(readConll([{ name: "x", text }]).corpus.annotations).toMatchObject([{ label: "X", start: 0, end: 3 }]);
});
