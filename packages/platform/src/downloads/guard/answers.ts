import { type Annotation, documentName, type Texts } from "@goldrun/scoring";

/** What the gold says of one document. */
export interface Answer {
  document: string;
  /** Its labels, codes and classes, in lower case. */
  words: Set<string>;
  /** Each as "start end". */
  spans: Set<string>;
}

/** A shorter text could stand in another by chance. */
const LEAST_LETTERS = 24;

/** A text as every tokenizer leaves it. Latin-1's letters go too, since a file in that encoding loses them. */
export const lettersOf = (text: string): string =>
  text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|[\u0080-\u00ff]/gu, "");

/** The answers that must stay hidden, found by a document's name or by its text. */
export class Answers {
  /** Of all documents. */
  readonly words = new Set<string>();
  private readonly byName = new Map<string, Answer>();
  private readonly byOpening = new Map<string, { letters: string; answer: Answer }[]>();

  constructor(annotations: Annotation[], allTexts: Texts[]) {
    for (const { document, start, end, label, code, class: given } of annotations) {
      const answer = this.byName.get(document) ?? { document, words: new Set(), spans: new Set() };
      this.byName.set(document, answer);
      if (start !== undefined) answer.spans.add(`${start} ${end}`);
      for (const word of [label, code, given]) {
        if (word) for (const words of [answer.words, this.words]) words.add(word.toLowerCase());
      }
    }
    for (const [document, text] of allTexts.flatMap((texts) => [...texts])) {
      const answer = this.byName.get(document);
      const letters = answer ? lettersOf(text) : "";
      if (!answer || letters.length < LEAST_LETTERS) continue;
      const opening = letters.slice(0, LEAST_LETTERS);
      if (!this.byOpening.has(opening)) this.byOpening.set(opening, []);
      this.byOpening.get(opening)?.push({ letters, answer });
    }
  }

  /** How many documents. */
  get size(): number {
    return this.byName.size;
  }

  /** By its name, alone or as the last part of a path. */
  named(value: string): Answer | undefined {
    return this.byName.get(documentName(value)) ?? this.byName.get(documentName(value.replace(/^.*[/\\]/s, "")));
  }

  withText(value: string): Answer | undefined {
    if (value.length < LEAST_LETTERS || this.byOpening.size === 0) return undefined;
    const letters = lettersOf(value);
    return this.textsAt(letters, 0).find((text) => text.letters === letters)?.answer;
  }

  /** The documents whose whole text stands in these letters, from this place. */
  textsAt(letters: string, at: number): { letters: string; answer: Answer }[] {
    const alike = this.byOpening.get(letters.slice(at, at + LEAST_LETTERS)) ?? [];
    return alike.filter((text) => letters.startsWith(text.letters, at));
  }
}
