import { hashText } from "../learning/random.ts";
import { wordsOf } from "../text/tokens.ts";
import type { Term } from "./lexicon.ts";
import { letterGrams } from "./tfidf.ts";

export interface Word {
  /** The hash of its first letters, which most of its inflections share. */
  stem: number;
  /** Its stem's inverse document frequency among the terms. */
  weight: number;
  /** The hashes of its letter n-grams, sorted. */
  grams: Int32Array;
}

const stemOf = (word: string): number => hashText(word.length > 3 ? word.replace(/[aeio]?s?$/, "").slice(0, 6) : word);

/** Reads a text as words, weighted by how rare each is among the terms. */
export function wordReader(terms: readonly Term[]): (text: string) => Word[] {
  const frequency = new Map<number, number>();
  const stems = new Map<string, number>();
  for (const { text } of terms) {
    for (const form of wordsOf(text)) {
      const stem = stems.get(form) ?? stemOf(form);
      stems.set(form, stem);
      frequency.set(stem, (frequency.get(stem) ?? 0) + 1);
    }
  }
  const words = new Map<string, Word>();
  return (text) =>
    wordsOf(text).map((form) => {
      let word = words.get(form);
      if (!word) {
        const stem = stemOf(form);
        // A word of a training mention always counts itself, and a new mention's cannot: the floor makes them alike.
        const weight = Math.log(1 + terms.length / Math.max(3, frequency.get(stem) ?? 0));
        word = { stem, weight, grams: new Int32Array(new Set(letterGrams(form).map(hashText))).sort() };
        words.set(form, word);
      }
      return word;
    });
}

/** 1 for the same stem, else the share of n-grams in common if that is large. */
function likeness(a: Word, b: Word): number {
  if (a === b) return 1;
  let shared = 0;
  for (let i = 0, j = 0; i < a.grams.length && j < b.grams.length; ) {
    const x = a.grams[i] ?? 0;
    const y = b.grams[j] ?? 0;
    if (x === y) shared++;
    if (x <= y) i++;
    if (y <= x) j++;
  }
  const dice = (2 * shared) / (a.grams.length + b.grams.length);
  return a.stem === b.stem ? (1 + dice) / 2 : dice >= 0.35 ? dice : 0;
}

export interface Coverage {
  /** The weighted share of the words that have a like word on the other side. */
  share: number;
  /** Likeness of the first word, which is often the head. */
  first: number;
  matched: Word[];
  missed: Word[];
}

export function coverage(words: readonly Word[], others: readonly Word[]): Coverage {
  const result: Coverage = { share: 0, first: 0, matched: [], missed: [] };
  let total = 0;
  for (const word of words) {
    let best = 0;
    for (const other of others) best = Math.max(best, likeness(word, other));
    if (total === 0) result.first = best;
    total += word.weight;
    result.share += best * word.weight;
    (best >= 0.6 ? result.matched : result.missed).push(word);
  }
  result.share /= total || 1;
  return result;
}

export const weightOf = (words: readonly Word[]): number => words.reduce((sum, word) => sum + word.weight, 0);
