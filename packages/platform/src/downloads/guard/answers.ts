import { type Annotation, documentName, type Texts } from "@goldrun/scoring";
import { bisectRight } from "d3-array";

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
  private readonly byText = new Map<string, Answer>();
  /** Sorted, since thousands of texts may open with the same heading. */
  private readonly texts: string[];
  private readonly openings = new Set<string>();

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
      this.byText.set(letters, answer);
      this.openings.add(letters.slice(0, LEAST_LETTERS));
    }
    this.texts = [...this.byText.keys()].sort();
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
    return value.length < LEAST_LETTERS || this.byText.size === 0 ? undefined : this.byText.get(lettersOf(value));
  }

  /** The document whose whole text stands in these letters, from this place, and where it ends. */
  textAt(letters: string, at: number): { answer: Answer; end: number } | undefined {
    if (!this.openings.has(letters.slice(at, at + LEAST_LETTERS))) return undefined;
    const rest = letters.slice(at);
    const text = this.texts[bisectRight(this.texts, rest) - 1];
    const answer = text && rest.startsWith(text) && this.byText.get(text);
    return answer ? { answer, end: at + text.length } : undefined;
  }
}
