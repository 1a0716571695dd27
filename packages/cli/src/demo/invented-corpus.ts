import type { Annotation } from "@goldrun/scoring";
import { CONCEPTS, type Label, SENTENCES } from "./vocabulary.ts";

export type Random = () => number;

export interface Mention extends Annotation {
  label: Label;
  start: number;
  end: number;
  text: string;
  code: string;
  /** From 0 to 1. Every invented system finds the same mentions hard, as real ones do. */
  difficulty: number;
}

export interface Note {
  name: string;
  text: string;
  mentions: Mention[];
  /** Words that a system may take for mentions. */
  decoys: Mention[];
}

export const LABELS = Object.keys(CONCEPTS) as Label[];

/** With a `skew` above 1, the first items come up more often. */
function pick<Item>(random: Random, items: readonly Item[], skew = 1): Item {
  return items[Math.floor(random() ** skew * items.length)] as Item;
}

const codeOf = (label: Label, concept: string): string =>
  `INV-${LABELS.indexOf(label) + 1}${String(CONCEPTS[label].indexOf(concept)).padStart(2, "0")}`;

export const gazetteer = (): string[][] =>
  LABELS.flatMap((label) =>
    CONCEPTS[label].map((concept) => [codeOf(label, concept), concept.split("|")[0] as string]),
  );

export function inventNote(random: Random, name: string): Note {
  const note: Note = { name, text: "", mentions: [], decoys: [] };
  const write = (into: Mention[], label: Label, text: string, code: string, difficulty: number): void => {
    const start = note.text.length;
    into.push({ document: name, label, start, end: start + text.length, text, code, difficulty });
    note.text += text;
  };
  const pattern = SENTENCES.map((choices) => pick(random, choices)).join(" ");
  for (const part of pattern.split(new RegExp(`(${LABELS.join("|")}|~\\w+)`))) {
    const label = LABELS.find((known) => known === part);
    if (label) {
      const concept = pick(random, CONCEPTS[label], 2);
      const names = concept.split("|");
      const text = pick(random, names, 2);
      const rarity = CONCEPTS[label].indexOf(concept) / CONCEPTS[label].length + (text === names[0] ? 0 : 1);
      write(note.mentions, label, text, codeOf(label, concept), (rarity + random()) / 3);
    } else if (part.startsWith("~")) write(note.decoys, pick(random, LABELS, 2), part.slice(1), "", random());
    else note.text += part;
  }
  note.text += "\n";
  return note;
}

/** `skill` is from 0 to 1. It misses some mentions, cuts some short, mislabels some, and falls for some decoys. */
export function inventEntities(random: Random, notes: Note[], skill: number): Mention[] {
  const errs = ({ difficulty }: Mention): boolean => random() < 2.2 * (1 - skill) * difficulty;
  const mistake = (mention: Mention): Mention[] => {
    const [way, lastWord] = [random(), mention.text.lastIndexOf(" ") + 1];
    if (way < 0.45 && lastWord > 0)
      return [{ ...mention, start: mention.start + lastWord, text: mention.text.slice(lastWord) }];
    return way > 0.8 ? [{ ...mention, label: mention.label === "SYMPTOM" ? "DISEASE" : "SYMPTOM" }] : [];
  };
  return notes.flatMap(({ mentions, decoys }) => [
    ...mentions.flatMap((mention) => (errs(mention) ? mistake(mention) : [mention])),
    ...decoys.filter(errs),
  ]);
}

export function inventLinks(random: Random, notes: Note[], skill: number): Mention[] {
  return notes
    .flatMap(({ mentions }) => mentions)
    .map((mention) => {
      const errs = random() < 3 * (1 - skill) * mention.difficulty;
      return errs ? { ...mention, code: codeOf(mention.label, pick(random, CONCEPTS[mention.label], 2)) } : mention;
    });
}
