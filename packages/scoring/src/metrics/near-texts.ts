import { distance } from "fastest-levenshtein";

export interface NearText {
  /** Its place among the indexed texts. */
  index: number;
  /** The Levenshtein distance in code points, over the longer text's length. */
  distance: number;
}

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
const FIRST_SURROGATE = 0xd800;
const SURROGATES = 0x800;
/** A text's signature counts its characters in 32 classes: word w has a bit for each class that has more than w. */
const SIGNATURE_WORDS = 8;
/** A posting is a text's index, the piece's number, the text's length from that piece on, and the edits it allows. */
const POSTING = 4;

/** Returns how many bits it set. */
function sign(text: string, signatures: Int32Array, from: number): number {
  const to = from + SIGNATURE_WORDS;
  let bits = 0;
  for (let word = from; word < to; word++) signatures[word] = 0;
  for (let at = 0; at < text.length; at++) {
    const bit = 1 << (text.charCodeAt(at) & 31);
    let word = from;
    while (word < to && (signatures[word] as number) & bit) word++;
    if (word === to) continue;
    (signatures[word] as number) |= bit;
    bits++;
  }
  return bits;
}

/** A shared start changes no distance, and the library is several times faster on 32 characters or fewer. */
function editsBetween(a: string, b: string): number {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return distance(a.slice(shared), b.slice(shared));
}

function bitsIn(word: number): number {
  const twos = word - ((word >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Finds the texts within a normalised Levenshtein distance of a query, without comparing it with them all.
 *
 * Each text is cut into short pieces. If k edits turn it into the query, then among its first k + 1 pieces there is
 * a piece i that is untouched, has i edits before it and at most k - i after. So that piece is in the query within i
 * places of where it was, and only texts with such a piece are compared. This is the Pass-Join filter.
 */
export class NearTexts {
  private readonly texts: string[];
  private readonly lengths: Int32Array;
  private readonly greatest: number;
  private readonly pieceLength: number;
  private readonly mask: number;
  /** A piece's bucket is its hash plus its number. Bucket b has `postings` from `buckets[b]` to `buckets[b + 1]`. */
  private readonly buckets: Int32Array;
  private readonly postings: Int32Array;
  private readonly lastCompared: Int32Array;
  private readonly signatures: Int32Array;
  private readonly signatureBits: Int32Array;
  private readonly querySignature = new Int32Array(SIGNATURE_WORDS);
  private readonly astralUnits = new Map<string, string>();
  private readonly mostPieces: number;
  private queries = 0;

  /** `greatest` is the greatest distance that is near, from 0 to 0.5. */
  constructor(texts: readonly string[], greatest: number) {
    if (!(greatest >= 0 && greatest <= 0.5)) throw new RangeError("The greatest distance must be from 0 to 0.5.");
    this.greatest = greatest + 1e-9;
    this.pieceLength = Math.min(6, Math.floor((1 - greatest) / greatest + 1e-9));
    this.texts = texts.map((text) => this.inSingleUnits(text, true));
    this.lengths = Int32Array.from(this.texts, (text) => text.length);
    this.lastCompared = new Int32Array(texts.length);
    this.signatures = new Int32Array(texts.length * SIGNATURE_WORDS);
    this.signatureBits = Int32Array.from(this.texts, (text, at) => sign(text, this.signatures, at * SIGNATURE_WORDS));

    const pieces = this.lengths.reduce((sum, length) => sum + this.mostEdits(length) + 1, 0);
    this.mostPieces = this.lengths.reduce((most, length) => Math.max(most, this.mostEdits(length) + 1), 0);
    this.mask = 2 ** Math.ceil(Math.log2(8 * pieces + 2)) - 1;
    this.buckets = new Int32Array(this.mask + this.mostPieces + 2);
    this.postings = new Int32Array(pieces * POSTING);
    this.eachPiece((bucket) => {
      (this.buckets[bucket] as number) += POSTING;
    });
    for (let bucket = 1; bucket < this.buckets.length; bucket++) {
      (this.buckets[bucket] as number) += this.buckets[bucket - 1] as number;
    }
    this.eachPiece((bucket, index, piece) => {
      const length = this.lengths[index] as number;
      const posting = [index, piece, length - piece * this.pieceLength, Math.floor(length * this.greatest)];
      (this.buckets[bucket] as number) -= POSTING;
      this.postings.set(posting, this.buckets[bucket]);
    });
  }

  /** The indexed texts at the greatest distance from `text` or nearer, in no order. */
  within(text: string): NearText[] {
    const { buckets, postings, lastCompared, pieceLength } = this;
    const query = this.inSingleUnits(text, false);
    const stamp = ++this.queries;
    const near: NearText[] = [];
    const lastPiece = Math.min(this.mostEdits(query.length), this.mostPieces - 1);
    const allowedByQuery = Math.floor(query.length * this.greatest);
    const bits = sign(query, this.querySignature, 0);

    // The pieces from `first` to `last` are those that may have moved to `at`.
    for (let at = 0, first = 0, last = 0; at <= query.length; at++) {
      if (first * (pieceLength + 1) < at) first++;
      if (first > lastPiece) break;
      while (last < lastPiece && (last + 1) * (pieceLength - 1) <= at) last++;
      const hash = this.hashAt(query, at);
      const end = buckets[hash + last + 1] as number;
      for (let posting = buckets[hash + first] as number; posting < end; posting += POSTING) {
        const allowed = Math.max(allowedByQuery, postings[posting + 3] as number);
        const editsAfter = Math.abs(query.length - at - (postings[posting + 2] as number));
        if ((postings[posting + 1] as number) + editsAfter > allowed) continue;
        const index = postings[posting] as number;
        if ((lastCompared[index] as number) >= stamp) continue;
        lastCompared[index] = stamp;
        if (this.leastEdits(index, query.length, bits) > allowed) continue;
        const indexed = this.texts[index] as string;
        const edits = editsBetween(query, indexed);
        if (edits <= allowed) near.push({ index, distance: edits / Math.max(indexed.length, query.length, 1) });
      }
    }
    return near;
  }

  /** Leaves an indexed text out of every later search. */
  remove(index: number): void {
    this.lastCompared[index] = 2 ** 31 - 1;
  }

  /**
   * Each character that only one of the two has takes an edit, and the shorter text must also grow. This rules out
   * most candidates for far less than their distance would cost.
   */
  private leastEdits(index: number, queryLength: number, queryBits: number): number {
    const { signatures, querySignature } = this;
    let shared = 0;
    for (let word = 0; word < SIGNATURE_WORDS; word++) {
      shared += bitsIn((signatures[index * SIGNATURE_WORDS + word] as number) & (querySignature[word] as number));
    }
    const longerBy = (this.lengths[index] as number) - queryLength;
    const ofIndexed = (this.signatureBits[index] as number) + Math.max(0, -longerBy);
    return Math.max(ofIndexed, queryBits + Math.max(0, longerBy)) - shared;
  }

  /** The most edits between a text of this length and one that is near it. */
  private mostEdits(length: number): number {
    return Math.floor((length * this.greatest) / (1 - this.greatest));
  }

  private eachPiece(visit: (bucket: number, index: number, piece: number) => void): void {
    for (const [index, text] of this.texts.entries()) {
      for (let piece = this.mostEdits(text.length); piece >= 0; piece--) {
        visit(this.hashAt(text, piece * this.pieceLength) + piece, index, piece);
      }
    }
  }

  /** Every text is taken to go on in zeros, which changes no distance. */
  private hashAt(text: string, from: number): number {
    let hash = 0;
    for (let at = from; at < from + this.pieceLength; at++) {
      hash = Math.imul(hash + (at < text.length ? text.charCodeAt(at) : 0), 0x9e3779b1);
    }
    return (hash ^ (hash >>> 15)) & this.mask;
  }

  /** The library counts UTF-16 units, so each character that takes two is given one that no text has alone. */
  private inSingleUnits(text: string, isIndexed: boolean): string {
    return text.replace(ASTRAL, (character) => {
      if (isIndexed && !this.astralUnits.has(character)) {
        const unit = FIRST_SURROGATE + 1 + (this.astralUnits.size % (SURROGATES - 1));
        this.astralUnits.set(character, String.fromCharCode(unit));
      }
      return this.astralUnits.get(character) ?? String.fromCharCode(FIRST_SURROGATE);
    });
  }
}
