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
/** A text's signature has a bit for each pair of neighbouring characters in it, in this many words. */
const SIGNATURE_WORDS = 16;

function sign(text: string, signatures: Int32Array, from: number): void {
  signatures.fill(0, from, from + SIGNATURE_WORDS);
  for (let at = 1; at < text.length; at++) {
    const bit = Math.imul((text.charCodeAt(at - 1) << 16) | text.charCodeAt(at), 0x9e3779b1) >>> 23;
    (signatures[from + (bit >> 5)] as number) |= 1 << (bit & 31);
  }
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
  /** The texts with a piece in bucket b are `postings` from `buckets[b]` to `buckets[b + 1]`. */
  private readonly buckets: Int32Array;
  private readonly postings: Int32Array;
  private readonly lastCompared: Int32Array;
  private readonly signatures: Int32Array;
  private readonly querySignature = new Int32Array(SIGNATURE_WORDS);
  private readonly astralUnits = new Map<string, string>();
  private mostPieces = 0;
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
    for (const [index, text] of this.texts.entries()) sign(text, this.signatures, index * SIGNATURE_WORDS);

    const pieces = this.lengths.reduce((sum, length) => sum + this.mostEdits(length) + 1, 0);
    this.mask = 2 ** Math.ceil(Math.log2(8 * pieces + 2)) - 1;
    this.buckets = new Int32Array(this.mask + 2);
    this.postings = new Int32Array(pieces);
    this.eachPiece((bucket) => (this.buckets[bucket] as number)++);
    for (let bucket = 1; bucket < this.buckets.length; bucket++) {
      (this.buckets[bucket] as number) += this.buckets[bucket - 1] as number;
    }
    this.eachPiece((bucket, index) => {
      this.postings[--(this.buckets[bucket] as number)] = index;
    });
  }

  /** The indexed texts at the greatest distance from `text` or nearer, in no order. */
  within(text: string): NearText[] {
    const { buckets, postings, lengths, lastCompared, pieceLength } = this;
    const query = this.inSingleUnits(text, false);
    const stamp = ++this.queries;
    const near: NearText[] = [];
    const pieces = Math.min(this.mostEdits(query.length) + 1, this.mostPieces);
    const hashes: number[] = [];
    for (let at = 0; at <= query.length; at++) hashes.push(this.hashAt(query, at));
    sign(query, this.querySignature, 0);

    for (let piece = 0; piece < pieces; piece++) {
      // A late piece counts only in a text so much longer than the query that it allows that many edits.
      const longerBy = Math.ceil(piece / this.greatest) - query.length;
      const lastShift = Math.min(longerBy > 0 ? -longerBy : piece, query.length - piece * pieceLength);
      for (let shift = -piece; shift <= lastShift; shift++) {
        const bucket = this.bucketOf(hashes[piece * pieceLength + shift] as number, piece);
        for (let posting = buckets[bucket] as number; posting < (buckets[bucket + 1] as number); posting++) {
          const index = postings[posting] as number;
          const length = lengths[index] as number;
          const longer = Math.max(length, query.length);
          const allowed = Math.floor(longer * this.greatest);
          if (piece + Math.abs(query.length - length - shift) > allowed || lastCompared[index] === stamp) continue;
          lastCompared[index] = stamp;
          if (this.differsInPairs(index, 4 * allowed - Math.abs(query.length - length))) continue;
          const edits = editsBetween(query, this.texts[index] as string);
          if (edits <= allowed) near.push({ index, distance: longer === 0 ? 0 : edits / longer });
        }
      }
    }
    return near;
  }

  /**
   * Whether an indexed text differs from the query in more than `most` pairs. A substitution changes at most four
   * pairs and any other edit three, so this rules out most candidates for far less than their distance would cost.
   */
  private differsInPairs(index: number, most: number): boolean {
    const { signatures, querySignature } = this;
    let differing = 0;
    for (let word = 0; word < SIGNATURE_WORDS && differing <= most; word++) {
      differing += bitsIn((signatures[index * SIGNATURE_WORDS + word] as number) ^ (querySignature[word] as number));
    }
    return differing > most;
  }

  /** The most edits between a text of this length and one that is near it. */
  private mostEdits(length: number): number {
    return Math.floor((length * this.greatest) / (1 - this.greatest));
  }

  private eachPiece(visit: (bucket: number, index: number) => void): void {
    for (const [index, text] of this.texts.entries()) {
      const pieces = this.mostEdits(text.length) + 1;
      this.mostPieces = Math.max(this.mostPieces, pieces);
      for (let piece = 0; piece < pieces; piece++)
        visit(this.bucketOf(this.hashAt(text, piece * this.pieceLength), piece), index);
    }
  }

  /** Every text is taken to go on in zeros, which changes no distance. */
  private hashAt(text: string, from: number): number {
    let hash = 0;
    for (let at = from; at < from + this.pieceLength; at++) {
      hash = Math.imul(hash + (at < text.length ? text.charCodeAt(at) : 0), 0x9e3779b1);
    }
    return (hash ^ (hash >>> 15)) & 0x3fffffff;
  }

  private bucketOf(hash: number, piece: number): number {
    return (hash + piece) & this.mask;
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
