import { mix } from "../learning/random.ts";
import { PhraseTree } from "../text/phrase-tree.ts";
import type { Range, Token } from "../text/tokens.ts";
import type { Span } from "./chain.ts";

export interface TaggedDocument {
  tokens: readonly Token[];
  /** Its mentions, if it is a training document. */
  spans?: readonly Span[];
}

/** How a word or phrase was annotated in training: each time it was seen, and each time it had a label. */
export interface Usage {
  seen: number;
  labelled: number;
  /** Its commonest label, or -1. */
  label: number;
}

/** Counts of each label, then of all sightings, in all and for each document. */
class Tally {
  private readonly total: number[];
  private readonly byDocument = new Map<TaggedDocument, number[]>();

  constructor(private readonly labels: number) {
    this.total = new Array(labels + 1).fill(0);
  }

  add(document: TaggedDocument, label: number): void {
    const own = this.byDocument.get(document) ?? new Array(this.labels + 1).fill(0);
    this.byDocument.set(document, own);
    for (const counts of [this.total, own]) {
      counts[this.labels]++;
      if (label >= 0) counts[label]++;
    }
  }

  outside(document: TaggedDocument): Usage {
    const own = this.byDocument.get(document);
    const usage = { seen: (this.total[this.labels] ?? 0) - (own?.[this.labels] ?? 0), labelled: 0, label: -1 };
    for (let label = 0, most = 0; label < this.labels; label++) {
      const count = (this.total[label] ?? 0) - (own?.[label] ?? 0);
      usage.labelled += count;
      if (count > most) [most, usage.label] = [count, label];
    }
    return usage;
  }
}

const unseen: Usage = { seen: 0, labelled: 0, label: -1 };

/** A usage as one of a few grades, to serve as a feature. */
export function gradeOf({ seen, labelled, label }: Usage): number {
  const share = labelled === 0 ? 0 : 1 + Math.floor((3.5 * labelled) / seen);
  return mix(label, 8 * share + (seen < 2 ? seen : seen < 5 ? 2 : 3));
}

export interface Recollection {
  /** For each token: its word inside mentions, and its stem inside, at the start and at the end of them. */
  words: { inside: Usage; stem: Usage; first: Usage; last: Usage }[];
  /** Each stretch that was a mention somewhere. */
  phrases: (Range & Usage)[];
}

/**
 * What the training set says of a document's words and phrases. A training document is never told of its own
 * annotations: it would find every mention in the dictionary, and the tagger would learn to find no new ones.
 */
export function memorize(
  training: readonly TaggedDocument[],
  labels: number,
): (document: TaggedDocument) => Recollection {
  const phrases = new PhraseTree<Tally>();
  const words = new Map<string, Tally>();
  const stems = new Map<string, Record<"stem" | "first" | "last", Tally>>();
  const stemOf = (word: string): string => (word.length > 4 ? word.replace(/[aeio]?s?$/, "").slice(0, 8) : word);

  for (const { tokens, spans = [] } of training) {
    for (const { from, to } of spans) phrases.entry(tokens.slice(from, to), () => new Tally(labels));
  }
  for (const document of training) {
    const spanAt = new Array<Span | undefined>(document.tokens.length);
    for (const span of document.spans ?? []) spanAt.fill(span, span.from, span.to);
    for (const [at, { word }] of document.tokens.entries()) {
      const span = spanAt[at];
      const inside = words.get(word) ?? new Tally(labels);
      const roles = stems.get(stemOf(word)) ?? {
        stem: new Tally(labels),
        first: new Tally(labels),
        last: new Tally(labels),
      };
      words.set(word, inside);
      stems.set(stemOf(word), roles);
      inside.add(document, span?.label ?? -1);
      roles.stem.add(document, span?.label ?? -1);
      roles.first.add(document, span?.from === at ? span.label : -1);
      roles.last.add(document, span?.to === at + 1 ? span.label : -1);
    }
    for (const { from, to, value } of phrases.matches(document.tokens)) {
      const span = spanAt[from];
      value.add(document, span?.from === from && span.to === to ? span.label : -1);
    }
  }

  return (document) => {
    const recalled = new Map<string, Recollection["words"][number]>();
    return {
      words: document.tokens.map(({ word }) => {
        let usages = recalled.get(word);
        if (!usages) {
          const roles = stems.get(stemOf(word));
          usages = {
            inside: words.get(word)?.outside(document) ?? unseen,
            stem: roles?.stem.outside(document) ?? unseen,
            first: roles?.first.outside(document) ?? unseen,
            last: roles?.last.outside(document) ?? unseen,
          };
          recalled.set(word, usages);
        }
        return usages;
      }),
      phrases: phrases
        .matches(document.tokens)
        .map(({ from, to, value }) => ({ from, to, ...value.outside(document) }))
        .filter(({ labelled }) => labelled > 0),
    };
  };
}
