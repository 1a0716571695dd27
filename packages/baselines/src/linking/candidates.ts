/** A term, by its place in the list that was indexed, and how like the mention it is, from 0 to 1. */
export interface Candidate {
  term: number;
  similarity: number;
}

/** The terms most like a mention, best first. */
export type Search = (mention: string, limit: number) => Candidate[];

/** Indexes terms. Any notion of likeness will do, such as the cosine of embeddings. */
export type CandidateGenerator = (terms: readonly string[]) => Search;
