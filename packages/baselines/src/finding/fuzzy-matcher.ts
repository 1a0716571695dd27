import { levenshtein } from "../linking/levenshtein.ts";
import { isWord, phraseOf, type Token, withoutOverlaps } from "../text/tokens.ts";
import type { Matcher } from "./transfer.ts";
import { type Entry, isReliable, type Match } from "./vocabulary.ts";

const leastSimilarity = 0.85;
const mostRemembered = 500_000;

/** The first letters of a phrase's first and last words, which a window must share with some entry to be compared. */
const opening = (text: string): string => text.slice(0, 2);
const closing = (phrase: string): string => opening(phrase.match(/([\p{L}\p{M}]+|\p{N}+|\S)$/u)?.[0] ?? "");

/** Exact matches, and windows of whole words that are within a few edits of an entry. */
export const fuzzyMatcher: Matcher = (vocabulary) => {
  const entries = vocabulary.entries.filter(isReliable);
  const search = levenshtein(leastSimilarity)(entries.map(({ phrase }) => phrase));
  // For each opening and closing, the lengths of the entries that have them.
  const outlines = new Map<string, { longest: number; lengths: Map<string, number[]> }>();
  for (const { phrase } of entries) {
    const outline = outlines.get(opening(phrase)) ?? { longest: 0, lengths: new Map() };
    outlines.set(opening(phrase), outline);
    outline.longest = Math.max(outline.longest, phrase.length);
    if (!outline.lengths.get(closing(phrase))?.push(phrase.length))
      outline.lengths.set(closing(phrase), [phrase.length]);
  }
  const remembered = new Map<string, { entry: Entry; similarity: number } | undefined>();
  const nearest = (phrase: string): { entry: Entry; similarity: number } | undefined => {
    if (remembered.size >= mostRemembered) remembered.clear();
    if (!remembered.has(phrase)) {
      const [near] = search(phrase, 1);
      remembered.set(phrase, near && { entry: entries[near.term] as Entry, similarity: near.similarity });
    }
    return remembered.get(phrase);
  };

  return (tokens) => {
    const exact = vocabulary.matches(tokens);
    const known = new Set(exact.map(({ from, to }) => from * (tokens.length + 1) + to));
    const openings = tokens.map((token) => (isWord(token) ? opening(token.word) : ""));
    const scored: (Match & { worth: number })[] = exact
      .filter(({ entry }) => isReliable(entry))
      .map((match) => ({ ...match, worth: match.entry.phrase.length }));
    for (let from = 0; from < tokens.length; from++) {
      const outline = outlines.get(openings[from] ?? "");
      if (!outline) continue;
      for (let to = from + 1, length = 0; to <= tokens.length; to++) {
        const last = tokens[to - 1] as Token;
        length += last.word.length + +(length > 0 && last.gap !== "none");
        if (length * leastSimilarity > outline.longest) break;
        if (length * (1 - leastSimilarity) < leastSimilarity || known.has(from * (tokens.length + 1) + to)) continue;
        const fits = (other: number): boolean => Math.min(length, other) >= leastSimilarity * Math.max(length, other);
        if (!outline.lengths.get(openings[to - 1] ?? "")?.some(fits)) continue;
        const near = nearest(phraseOf(tokens, { from, to }));
        // Each edit costs more than a letter gains, or a match would swallow the short words beside it.
        if (near) scored.push({ from, to, entry: near.entry, worth: length * (1 - 2 * (1 - near.similarity)) });
      }
    }
    return withoutOverlaps(scored.sort((a, b) => b.worth - a.worth));
  };
};
