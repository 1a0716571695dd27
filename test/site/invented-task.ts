import { strToU8, zipSync } from "fflate";

/** Invented notes. The last is background: it is released, and not scored. */
export const TEXTS: Record<string, string> = {
  "note-1": "Refiere fiebre y tos desde ayer.",
  "note-2": "Presenta cefalea, náuseas y fiebre.",
  "note-3": "Sin tos. Refiere mareo.",
  "note-4": "Acude por fiebre.",
};

const CODES: Record<string, string> = { fiebre: "101", tos: "102", cefalea: "103", náuseas: "104", mareo: "105" };

type Found = [document: string, text: string];

export const GOLD: Found[] = [
  ["note-1", "fiebre"],
  ["note-1", "tos"],
  ["note-2", "cefalea"],
  ["note-2", "náuseas"],
  ["note-2", "fiebre"],
  ["note-3", "mareo"],
];

export function table(found: Found[], texts = TEXTS) {
  const rows = found.map(([document, text]) => {
    const start = texts[document]?.indexOf(text) ?? 0;
    return [document, "SINTOMA", start, start + text.length, text, CODES[text] ?? "999"].join("\t");
  });
  return `${["filename\tlabel\tstart_span\tend_span\ttext\tcode", ...rows].join("\n")}\n`;
}

export const zipOf = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
    mtime: "2020-01-01",
  });

const zipOfTexts = (texts: Record<string, string>) =>
  zipOf(Object.fromEntries(Object.entries(texts).map(([name, text]) => [`${name}.txt`, text])));

const TRAINING_TEXTS = { "train-1": "Tiene fiebre y cefalea." };

export const FILES = {
  "gold.tsv": table(GOLD),
  "texts.zip": zipOfTexts(TEXTS),
  "train.tsv": table(
    [
      ["train-1", "fiebre"],
      ["train-1", "cefalea"],
    ],
    TRAINING_TEXTS,
  ),
  "train-texts.zip": zipOfTexts(TRAINING_TEXTS),
};

/** A run that finds the first `right` gold mentions. `variant` changes only its bytes. */
export const runFinding = (right: number, variant = 0) => table(GOLD.slice(0, right)) + "\n".repeat(variant);
export const f1Finding = (right: number) => (2 * right) / (right + GOLD.length);

export const NER = { score: "symptemist/ner", train: ["train.tsv"], trainTexts: "train-texts.zip" };

export const phaseOf = (gold: Record<string, string>, more: object = {}) => ({
  texts: "texts.zip",
  documents: "gold",
  gold,
  ...more,
});

/** One sub-task, `ner`, in one phase, `test`. */
export const inventedTask = (slug: string, phase: object = {}, more: object = {}) => ({
  slug,
  title: "An invented task",
  registration: "open",
  subtasks: { ner: NER },
  phases: { test: phaseOf({ ner: "gold.tsv" }, phase) },
  ...more,
});
