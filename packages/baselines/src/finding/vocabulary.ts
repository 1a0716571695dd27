import { findsMentions, type Released } from "@goldrun/scoring";
import { commonest } from "../frequency.ts";
import { PhraseTree } from "../text/phrase-tree.ts";
import { phraseOf, type Range, type Token, type Tokenizer, withoutOverlaps } from "../text/tokens.ts";
import { trainingDocuments, trainingPhrases } from "../training.ts";
import type { Answer } from "./found.ts";

export interface Entry {
  /** Folded. */
  phrase: string;
  uses: Answer[];
  /** How often the look-up finds it in the training texts, and how often rightly. */
  found: number;
  right: number;
}

export type Match = Range & { entry: Entry };

/** Up to this length case tells words apart: "NO" is a gas and "no" is not. */
const longestAbbreviation = 3;
/** A phrase that the training texts leave unannotated more often than this allows does more harm than good. */
const leastPrecision = 0.45;

function casingOf(tokens: readonly Token[]): string {
  const form = tokens.length > longestAbbreviation ? "" : tokens.map((token) => token.form).join("");
  return form.length > longestAbbreviation ? "" : form.normalize();
}

export function isReliable({ found, right }: Entry): boolean {
  return right >= leastPrecision * found;
}

export function longestFirst<T extends Range>(matches: readonly T[]): T[] {
  return withoutOverlaps(matches.toSorted((a, b) => b.to - b.from - (a.to - a.from)));
}

/** What the phrase most often was. A code keeps the source that it came with. */
export function answerOf({ uses }: Entry): Answer {
  const code = commonest(uses.map((use) => use.code));
  return {
    label: commonest(uses.map((use) => use.label)),
    code,
    source: uses.find((use) => use.code === code)?.source,
    class: commonest(uses.map((use) => use.class)),
  };
}

/** The training set's mentions, to be found again as whole words whatever their case, accents and spacing. */
export class Vocabulary {
  readonly entries: Entry[] = [];
  private readonly tree = new PhraseTree<Map<string, Entry>>();

  constructor(released: Released, tokenize: Tokenizer) {
    for (const phrase of trainingPhrases(released)) this.entryOf(tokenize(phrase.text)).uses.push(phrase);
    // Codes of whole documents often come without mentions, and then the gazetteer's terms are the only vocabulary.
    if (this.entries.length === 0 && !findsMentions(released.options)) {
      for (const { code, term } of released.gazetteer?.terms ?? []) this.entryOf(tokenize(term)).uses.push({ code });
      return;
    }
    for (const { tokens, mentions } of trainingDocuments(released, tokenize)) {
      const annotated = new Set(mentions.map(({ from, to }) => `${from} ${to}`));
      for (const { from, to, entry } of longestFirst(this.matches(tokens))) {
        entry.found++;
        if (annotated.has(`${from} ${to}`)) entry.right++;
      }
    }
  }

  /** Every occurrence of an entry, reliable or not. */
  matches(tokens: readonly Token[]): Match[] {
    return this.tree.matches(tokens).flatMap(({ from, to, value }) => {
      const entry = value.get(casingOf(tokens.slice(from, to)));
      return entry ? [{ from, to, entry }] : [];
    });
  }

  private entryOf(tokens: readonly Token[]): Entry {
    const casings = this.tree.entry(tokens, () => new Map());
    let entry = casings.get(casingOf(tokens));
    if (!entry) {
      entry = { phrase: phraseOf(tokens, { from: 0, to: tokens.length }), uses: [], found: 0, right: 0 };
      casings.set(casingOf(tokens), entry);
      this.entries.push(entry);
    }
    return entry;
  }
}
