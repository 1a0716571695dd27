import { distance } from "fastest-levenshtein";
import { allRows, sortItems } from "../identity/items.ts";

export interface NearText {
  /** Its place among the indexed texts. */
  index: number;
  /** The Levenshtein distance in code points, over the longer text's length. */
  distance: number;
}

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
const HIGH_SURROGATE = /[\ud800-\udbff]/;
const FIRST_SURROGATE = 0xd800;
const SURROGATES = 0x800;
/**
 * A text's signature counts its characters in 32 classes: word w has a bit for each class that has more than w.
 * It has under 256 bits, so that a count of them fits a byte.
 */
const SIGNATURE_WORDS = 7;
/** A posting is a text's index, the piece's number, the text's length from that piece on, and the edits it allows. */
const POSTING = 4;

/** Returns how many bits it set. */
function sign(units: Uint16Array, length: number, signatures: Int32Array, from: number): number {
  const to = from + SIGNATURE_WORDS;
  let bits = 0;
  for (let word = from; word < to; word++) signatures[word] = 0;
  for (let at = 0; at < length; at++) {
    const bit = 1 << ((units[at] as number) & 31);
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

function bitsInEachByte(word: number): number {
  const twos = word - ((word >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return (fours + (fours >>> 4)) & 0x0f0f0f0f;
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
  private readonly hashShift: number;
  /** A piece's bucket is its hash plus its number. Bucket b has `postings` from `buckets[b]` to `buckets[b + 1]`. */
  private readonly buckets: Int32Array;
  private readonly postings: Int32Array;
  private readonly lastCompared: Int32Array;
  private readonly signatures: Int32Array;
  private readonly signatureBits: Int32Array;
  private readonly querySignature = new Int32Array(SIGNATURE_WORDS);
  private readonly astralUnits = new Map<string, string>();
  private readonly mostPieces: number;
  private units = new Uint16Array(0);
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
    this.signatureBits = Int32Array.from(this.texts, (text, at) => {
      this.load(text);
      return sign(this.units, text.length, this.signatures, at * SIGNATURE_WORDS);
    });

    const pieces = this.lengths.reduce((sum, length) => sum + this.mostEdits(length) + 1, 0);
    this.mostPieces = this.lengths.reduce((most, length) => Math.max(most, this.mostEdits(length) + 1), 0);
    this.hashShift = Math.clz32(8 * pieces + 1);
    this.buckets = new Int32Array(2 ** (32 - this.hashShift) + this.mostPieces + 1);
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
    this.load(query);
    const bits = sign(this.units, query.length, this.querySignature, 0);

    // The pieces from `first` to `last` are those that may have moved to `at`.
    for (let at = 0, first = 0, last = 0; at <= query.length; at++) {
      if (first * (pieceLength + 1) < at) first++;
      if (first > lastPiece) break;
      while (last < lastPiece && (last + 1) * (pieceLength - 1) <= at) last++;
      const hash = this.hashAt(at);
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
    let bytes = 0;
    for (let word = 0, at = index * SIGNATURE_WORDS; word < SIGNATURE_WORDS; word++, at++) {
      bytes = (bytes + bitsInEachByte((signatures[at] as number) & (querySignature[word] as number))) | 0;
    }
    const shared = Math.imul(bytes, 0x01010101) >>> 24;
    const longerBy = (this.lengths[index] as number) - queryLength;
    const ofIndexed = (this.signatureBits[index] as number) + Math.max(0, -longerBy);
    return Math.max(ofIndexed, queryBits + Math.max(0, longerBy)) - shared;
  }

  /** The most edits between a text of this length and one that is near it. */
  private mostEdits(length: number): number {
    return Math.floor((length * this.greatest) / (1 - this.greatest));
  }

  private eachPiece(visit: (bucket: number, index: number, piece: number) => void): void {
    // With a bucket's postings in order of length, the processor can foresee which of them a search passes over.
    for (const index of sortItems(allRows(this.texts.length), [this.lengths]).rows) {
      const text = this.texts[index] as string;
      this.load(text);
      for (let piece = this.mostEdits(text.length); piece >= 0; piece--) {
        visit(this.hashAt(piece * this.pieceLength) + piece, index, piece);
      }
    }
  }

  /** Puts a text in `units`, which is quicker to read than a string. It goes on in zeros, which changes no distance. */
  private load(text: string): void {
    const { length } = text;
    const padded = length + this.pieceLength;
    if (this.units.length < padded) this.units = new Uint16Array(2 * padded);
    const { units } = this;
    for (let at = 0; at < length; at++) units[at] = text.charCodeAt(at);
    for (let at = length; at < padded; at++) units[at] = 0;
  }

  private hashAt(from: number): number {
    let hash = 0;
    for (let at = from; at < from + this.pieceLength; at++) hash = (hash * 31 + (this.units[at] as number)) | 0;
    return Math.imul(hash, 0x9e3779b1) >>> this.hashShift;
  }

  /** The library counts UTF-16 units, so each character that takes two is given one that no text has alone. */
  private inSingleUnits(text: string, isIndexed: boolean): string {
    if (!HIGH_SURROGATE.test(text)) return text;
    return text.replace(ASTRAL, (character) => {
      if (isIndexed && !this.astralUnits.has(character)) {
        const unit = FIRST_SURROGATE + 1 + (this.astralUnits.size % (SURROGATES - 1));
        this.astralUnits.set(character, String.fromCharCode(unit));
      }
      return this.astralUnits.get(character) ?? String.fromCharCode(FIRST_SURROGATE);
    });
  }
}
