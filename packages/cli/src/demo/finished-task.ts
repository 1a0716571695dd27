import { join } from "node:path";
import { writeTable } from "@goldrun/scoring";
import { randomLcg } from "d3-random";
import { writeFile } from "../write-files.ts";
import { gazetteer, inventEntities, inventLinks, inventNote, LABELS, type Note } from "./invented-corpus.ts";

export const FINISHED = "clinic-notes";

export interface InventedTeam {
  name: string;
  affiliation: string;
  country: string;
  sector: "academic" | "industry";
  /** Each run's name and skill. A name that starts with "late" is sent after the deadline. */
  entities?: Record<string, number>;
  linking?: Record<string, number>;
}

const team = (name: string, place: string, country: string, runs: Partial<InventedTeam> = {}): InventedTeam => ({
  name,
  affiliation: `${name} ${place} (invented)`,
  country,
  sector: place === "Ltd" ? "industry" : "academic",
  ...runs,
});

/** The first is the one that the demo's visitor signs in as. */
export const TEAMS: InventedTeam[] = [
  team("Alder", "University", "ES", {
    entities: { crf: 0.78, transformer: 0.87, "late-ensemble": 0.94 },
    linking: { "bi-encoder": 0.85, reranked: 0.92 },
  }),
  team("Birch", "Institute", "PT", { entities: { large: 0.91, ensemble: 0.925 }, linking: { "cross-encoder": 0.9 } }),
  team("Cedar", "Ltd", "DE", { entities: { "few-shot": 0.7, "fine-tuned": 0.85 }, linking: { prompted: 0.74 } }),
  team("Damson", "Hospital", "RO", { entities: { rules: 0.6, "late-rules": 0.72 } }),
  team("Elm", "College", "JP", { entities: { "span-model": 0.89 }, linking: { "n-grams": 0.8, "late-hybrid": 0.88 } }),
  team("Fir", "University", "BR"),
];

const TASK_FILE = `slug: ${FINISHED}
title: Clinic notes (invented)
description: about.md
registration: open
runQuestions:
  - { ask: External data?, choices: [None, Public, Private] }
subtasks:
  entities:
    title: Clinical mentions
    score: { kind: mentions, labels: [${LABELS.join(", ")}] }
    train: [train.tsv]
    trainTexts: train-texts.jsonl
    baselines: [vocabulary-transfer, fuzzy-transfer]
  linking:
    title: Linking mentions to codes
    score: { kind: given-codes }
    train: [train.tsv]
    trainTexts: train-texts.jsonl
    codes: gazetteer.tsv
    baselines: [code-transfer, tfidf-linker]
phases:
  recognition:
    title: Recognition
    lateRuns: 2
    texts: texts.jsonl
    documents: gold
    gold: { entities: gold.tsv }
  linking:
    title: Linking
    lateRuns: 2
    texts: texts.jsonl
    gold: { linking: gold.tsv }
`;

const ABOUT = `Find symptoms, diseases, drugs and procedures in clinic notes, and then link given mentions to codes.

**All of this is invented.** A program wrote the notes, the codes and the teams' runs. The scores are real in one sense:
goldrun scored those runs against the gold when this demo started.
`;

/** Little training data, so that the test set has mentions and codes that it lacks. */
const SIZES = { train: 12, scored: 100, background: 20 };

export type RunWriter = (subtask: "entities" | "linking", skill: number) => Uint8Array;

/** Writes the task's folder, the same every time, and gives the means to invent runs for it. */
export function writeFinishedTask(folder: string): RunWriter {
  const random = randomLcg(0.2027);
  const invent = (prefix: string, length: number): Note[] =>
    Array.from({ length }, (_, index) => inventNote(random, `${prefix}-${String(index + 1).padStart(3, "0")}`));
  const [train, released] = [invent("train", SIZES.train), invent("note", SIZES.scored + SIZES.background)];
  const scored = released.filter((_, index) => index % (released.length / SIZES.background) !== 2);
  const textsOf = (notes: Note[]): string =>
    notes.map(({ name, text }) => `${JSON.stringify({ id: name, text })}\n`).join("");
  const goldOf = (notes: Note[]): Uint8Array =>
    writeTable(
      notes.flatMap(({ mentions }) => mentions),
      { kind: "linked-mentions" },
    );
  const files = {
    "task.yaml": TASK_FILE,
    "about.md": ABOUT,
    "train.tsv": goldOf(train),
    "train-texts.jsonl": textsOf(train),
    "texts.jsonl": textsOf(released),
    "gold.tsv": goldOf(scored),
    "gazetteer.tsv": [["code", "term"], ...gazetteer()].map((row) => `${row.join("\t")}\n`).join(""),
  };
  for (const [name, content] of Object.entries(files)) writeFile(join(folder, name), content);
  return (subtask, skill) =>
    subtask === "entities"
      ? writeTable(inventEntities(random, released, skill), { kind: "mentions" })
      : writeTable(inventLinks(random, scored, skill), { kind: "given-codes" });
}
