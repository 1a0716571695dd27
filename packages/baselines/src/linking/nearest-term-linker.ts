import type { CandidateGenerator } from "./candidates.ts";
import { codesOf, type Lexicon, type Linker, mostCandidates, type Term } from "./lexicon.ts";

/** Links to the codes of the nearest terms, the very same text first. */
export function nearestTermLinker(lexicon: Lexicon, generator: CandidateGenerator): Linker {
  const search = generator(lexicon.terms.map((term) => term.text));
  return ({ text }) => {
    // Several terms often share a code, so more terms are fetched than codes are wanted.
    const near = search(text, 4 * mostCandidates).flatMap(({ term }) => codesOf(lexicon.terms[term] as Term));
    return [...new Set([...lexicon.lookUp(text), ...near])].slice(0, mostCandidates);
  };
}
