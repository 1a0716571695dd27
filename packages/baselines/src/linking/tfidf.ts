import { wordsOf } from "../text/tokens.ts";
import type { Candidate, CandidateGenerator } from "./candidates.ts";

/** Cuts a word into the pieces by which texts are compared. */
export type Cutter = (word: string) => string[];

export const letterGrams: Cutter = (word) => {
  const padded = ` ${word} `;
  return Array.from({ length: word.length }, (_, at) => padded.slice(at, at + 3));
};

export const wordStems: Cutter = (word) => [word.slice(0, 5)];

/** The usual tf-idf has 2 here, and lets one rare word outweigh the rest of a mention. */
const idfPower = 1.5;

/** The best `limit` scores above zero; of equal ones, the earliest. */
function best(scores: Float32Array, limit: number): Candidate[] {
  const top: Candidate[] = [];
  let bar = 0;
  for (let term = 0; term < scores.length; term++) {
    const similarity = scores[term] ?? 0;
    if (similarity <= bar) continue;
    top.splice(top.findLastIndex((other) => other.similarity >= similarity) + 1, 0, { term, similarity });
    if (top.length > limit) top.pop();
    if (top.length === limit) bar = top[limit - 1]?.similarity ?? 0;
  }
  return top;
}

/** Cosine similarity of tf-idf vectors, through an inverted index. A piece counts once in a text. */
export function tfidf(cut: Cutter): CandidateGenerator {
  return (terms) => {
    const pieceIds = new Map<string, number>();
    const ofWord = new Map<string, number[]>();
    const holders: number[][] = [];
    for (const [term, text] of terms.entries()) {
      for (const word of wordsOf(text)) {
        let ids = ofWord.get(word);
        if (!ids) {
          ids = cut(word).map((piece) => {
            if (!pieceIds.has(piece)) pieceIds.set(piece, holders.push([]) - 1);
            return pieceIds.get(piece) ?? 0;
          });
          ofWord.set(word, ids);
        }
        for (const id of ids) if (holders[id]?.at(-1) !== term) holders[id]?.push(term);
      }
    }
    const postings = holders.splice(0).map((list) => new Int32Array(list));
    const squaredIdf = (count: number): number => (1 + Math.log((1 + terms.length) / (1 + count))) ** idfPower;
    const squares = new Float64Array(terms.length);
    for (const list of postings) {
      const weight = squaredIdf(list.length);
      for (const term of list) squares[term] = (squares[term] ?? 0) + weight;
    }
    const inverseNorms = new Float32Array(squares.map((square) => (square > 0 ? 1 / Math.sqrt(square) : 0)));
    const scores = new Float32Array(terms.length);

    return (mention, limit) => {
      scores.fill(0);
      let square = 0;
      for (const piece of new Set(wordsOf(mention).flatMap(cut))) {
        const list = postings[pieceIds.get(piece) ?? -1];
        const weight = squaredIdf(list?.length ?? 0);
        square += weight;
        if (!list) continue;
        for (let i = 0; i < list.length; i++) {
          const term = list[i] ?? 0;
          scores[term] = (scores[term] ?? 0) + weight;
        }
      }
      for (let term = 0; term < scores.length; term++) scores[term] = (scores[term] ?? 0) * (inverseNorms[term] ?? 0);
      return best(scores, limit).map(({ term, similarity }) => ({ term, similarity: similarity / Math.sqrt(square) }));
    };
  };
}
