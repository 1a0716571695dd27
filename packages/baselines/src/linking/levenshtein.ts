import { NearTexts } from "@goldrun/scoring";
import { fold } from "../text/tokens.ts";
import type { CandidateGenerator } from "./candidates.ts";

/** Similarity is 1 less the edit distance over the longer text's length. Terms below `least` are no candidates. */
export function levenshtein(least: number): CandidateGenerator {
  return (terms) => {
    const index = new NearTexts(terms, 1 - least);
    return (mention, limit) =>
      index
        .within(fold(mention))
        .sort((a, b) => a.distance - b.distance || a.index - b.index)
        .slice(0, limit)
        .map(({ index: term, distance }) => ({ term, similarity: 1 - distance }));
  };
}
