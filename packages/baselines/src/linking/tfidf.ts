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
/** How many terms are compared in full for each one wanted, when a search was cut short. */
const shortlistFactor = 4;

/** Lists of numbers in one array: list `i` lies from `offsets[i]` up to `offsets[i + 1]`. */
interface Lists {
  offsets: Int32Array;
  items: Int32Array;
}

/** Each term's distinct pieces, numbered as `pieceIds` comes to number them. */
function piecesOf(terms: readonly string[], cut: Cutter, pieceIds: Map<string, number>): Lists {
  const ofWord = new Map<string, number[]>();
  const lastHolder: number[] = [];
  const offsets = new Int32Array(terms.length + 1);
  const items: number[] = [];
  const idOf = (piece: string): number => {
    if (!pieceIds.has(piece)) pieceIds.set(piece, lastHolder.push(-1) - 1);
    return pieceIds.get(piece) ?? 0;
  };
  for (const [term, text] of terms.entries()) {
    for (const word of wordsOf(text)) {
      let ids = ofWord.get(word);
      if (!ids) {
        ids = cut(word).map(idOf);
        ofWord.set(word, ids);
      }
      for (const id of ids) {
        if (lastHolder[id] !== term) items.push(id);
        lastHolder[id] = term;
      }
    }
    offsets[term + 1] = items.length;
  }
  return { offsets, items: new Int32Array(items) };
}

/** For each number below `size`, the lists that hold it. */
function inverted(lists: Lists, size: number): Lists {
  const offsets = new Int32Array(size + 1);
  for (const item of lists.items) offsets[item + 1] = (offsets[item + 1] ?? 0) + 1;
  for (let item = 0; item < size; item++) offsets[item + 1] = (offsets[item + 1] ?? 0) + (offsets[item] ?? 0);
  const next = offsets.slice();
  const items = new Int32Array(lists.items.length);
  for (let list = 0, i = 0; list < lists.offsets.length - 1; list++) {
    for (const end = lists.offsets[list + 1] ?? 0; i < end; i++) {
      const item = lists.items[i] ?? 0;
      items[next[item] ?? 0] = list;
      next[item] = (next[item] ?? 0) + 1;
    }
  }
  return { offsets, items };
}

const likestFirst = (a: Candidate, b: Candidate): number => b.similarity - a.similarity || a.term - b.term;

const levels = 256;

class TfidfIndex {
  private readonly pieceIds = new Map<string, number>();
  private readonly pieces: Lists;
  private readonly holders: Lists;
  private readonly inverseNorms: Float32Array;
  // Scratch space, all zero between searches.
  private readonly scores: Float32Array;
  private readonly wanted: Float64Array;
  private readonly touched: Int32Array;

  constructor(
    private readonly terms: readonly string[],
    private readonly cut: Cutter,
    private readonly effort: number,
  ) {
    this.pieces = piecesOf(terms, cut, this.pieceIds);
    this.holders = inverted(this.pieces, this.pieceIds.size);
    this.wanted = Float64Array.from({ length: this.pieceIds.size }, (_, piece) => this.weightOf(piece));
    this.inverseNorms = Float32Array.from(terms, (_, term) => 1 / Math.sqrt(this.shared(term) || 1));
    this.wanted.fill(0);
    this.scores = new Float32Array(terms.length);
    this.touched = new Int32Array(terms.length + 1);
  }

  search(mention: string, limit: number): Candidate[] {
    const all = [...new Set(wordsOf(mention).flatMap(this.cut))].map((piece) => this.pieceIds.get(piece) ?? -1);
    const norm = Math.sqrt(all.reduce((sum, piece) => sum + this.weightOf(piece), 0));
    const known = all.filter((piece) => piece >= 0).sort((a, b) => this.countOf(a) - this.countOf(b));
    let spent = 0;
    const followed = known.filter((piece, place) => {
      spent += this.countOf(piece);
      return place === 0 || spent <= this.effort;
    });
    const isCutShort = followed.length < known.length;
    const shortlist = this.leaders(this.gather(followed), norm, isCutShort ? shortlistFactor * limit : limit);
    for (const piece of known) this.wanted[piece] = this.weightOf(piece);
    const found = shortlist.map((term) => ({
      term,
      similarity: (this.shared(term) * (this.inverseNorms[term] ?? 0)) / norm,
    }));
    for (const piece of known) this.wanted[piece] = 0;
    return found.sort(likestFirst).slice(0, limit);
  }

  private countOf(piece: number): number {
    return piece < 0 ? 0 : (this.holders.offsets[piece + 1] ?? 0) - (this.holders.offsets[piece] ?? 0);
  }

  private weightOf(piece: number): number {
    return (1 + Math.log((1 + this.terms.length) / (1 + this.countOf(piece)))) ** idfPower;
  }

  /** The weight of the wanted pieces that the term has. */
  private shared(term: number): number {
    const { offsets, items } = this.pieces;
    let sum = 0;
    for (let i = offsets[term] ?? 0, end = offsets[term + 1] ?? 0; i < end; i++) sum += this.wanted[items[i] ?? 0] ?? 0;
    return sum;
  }

  /** Adds each piece's weight to its holders' scores, and returns the terms that now have one. */
  private gather(pieces: readonly number[]): Int32Array {
    const { scores, touched } = this;
    const { offsets, items } = this.holders;
    let size = 0;
    for (const piece of pieces) {
      const weight = this.weightOf(piece);
      for (let i = offsets[piece] ?? 0, end = offsets[piece + 1] ?? 0; i < end; i++) {
        const term = items[i] ?? 0;
        const score = scores[term] ?? 0;
        touched[size] = term;
        size += +(score === 0);
        scores[term] = score + weight;
      }
    }
    return touched.subarray(0, size);
  }

  /** At least the best `count` of the scored terms, found by a histogram and no sort. Clears the scores. */
  private leaders(scored: Int32Array, norm: number, count: number): number[] {
    const { scores, inverseNorms } = this;
    const histogram = new Int32Array(levels + 1);
    const scale = levels / norm;
    for (let i = 0; i < scored.length; i++) {
      const term = scored[i] ?? 0;
      const level = ((scores[term] ?? 0) * (inverseNorms[term] ?? 0) * scale) | 0;
      scores[term] = level;
      histogram[level] = (histogram[level] ?? 0) + 1;
    }
    let bar = levels;
    for (let above = histogram[bar] ?? 0; bar > 0 && above < count; above += histogram[bar] ?? 0) bar--;
    const leaders: number[] = [];
    for (let i = 0; i < scored.length; i++) {
      const term = scored[i] ?? 0;
      if ((scores[term] ?? 0) >= bar) leaders.push(term);
      scores[term] = 0;
    }
    return leaders;
  }
}

/**
 * Cosine similarity of tf-idf vectors, in which a piece counts once in a text. A search follows the mention's rarest
 * pieces first, through at most `effort` entries of an inverted index. If that leaves common pieces out, they only
 * help to order a shortlist, so the search may miss a term that has little else in common with the mention.
 */
export function tfidf(cut: Cutter, effort = Number.POSITIVE_INFINITY): CandidateGenerator {
  return (terms) => {
    const index = new TfidfIndex(terms, cut, effort);
    return (mention, limit) => index.search(mention, limit);
  };
}
