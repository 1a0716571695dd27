import { expect, test } from "vitest";
import { type Translation, transferAnnotations } from "./transfer.ts";

function transfer(source: string, target: string, translations: Translation[]) {
  let text = "";
  const annotations = source.split(/[[\]]/).flatMap((part, index) => {
    text += part;
    return index % 2
      ? { document: "d", label: "X", code: "7", start: text.length - part.length, end: text.length }
      : [];
  });
  return transferAnnotations(
    { annotations, documents: ["d"], texts: new Map([["d", text]]) },
    new Map([["d", target]]),
    translations,
  );
}

test("a mention keeps its label and code, and takes the translated text's offsets and spelling", () => {
  const { annotations } = transfer("Con [fiebre].", "😀 Feverish, with FEVER.", [
    { text: "Fiebre", translation: "fever" },
  ]);
  expect(annotations).toEqual([{ document: "d", label: "X", code: "7", start: 17, end: 22, text: "FEVER" }]);
});

test("the lemma and the original are tried in turn, and the rest is counted", () => {
  const { found, missing } = transfer("[tumores] [VIH] [tos] [asma]", "tumour, VIH", [
    { text: "tumores", translation: "tumours", lemma: "tumour" },
    { text: "tos", translation: "cough" },
  ]);
  expect(found).toEqual({ translation: 0, lemma: 1, original: 1 });
  expect(missing.map(({ text, reason }) => [text, reason])).toEqual([
    ["tos", "not-found"],
    ["asma", "no-translation"],
  ]);
});

test("a short mention stays out of a longer one, and takes the place at its own depth", () => {
  const { annotations } = transfer("[tos seca], tos de otro, y [tos]", "dry cough, cough of another, and cough", [
    { text: "tos", translation: "cough" },
    { text: "tos seca", translation: "dry cough" },
  ]);
  expect(annotations.map(({ start }) => start)).toEqual([0, 33]);
});

test("a script without spaces needs none", () => {
  expect(transfer("[fiebre]", "患者发热三天", [{ text: "fiebre", translation: "发热" }]).annotations).toMatchObject([
    { start: 2, end: 4 },
  ]);
});

test("mentions that crowd one end of a text still find every place", () => {
  const annotations = Array.from({ length: 200 }, (_, at) => ({ document: "d", start: at, end: at + 1, text: "x" }));
  const translated = new Map([["d", "word ".repeat(199)]]);
  const moved = transferAnnotations({ annotations, documents: ["d"] }, translated, [
    { text: "x", translation: "word" },
  ]);
  expect([new Set(moved.annotations.map(({ start }) => start)).size, moved.missing.length]).toEqual([199, 1]);
});
