/** A batch of trials, each of which swaps some documents between two runs. Every pair of runs meets the same ones. */
export class Swaps {
  /** A bit for each document. Each group of eight has a byte for every trial, then the next group follows. */
  readonly #bytes: Uint8Array;

  /** `isSwapped` is asked trial by trial, and within one document by document. */
  constructor(
    readonly trials: number,
    readonly documents: number,
    isSwapped: (trial: number, document: number) => number,
  ) {
    const bytes = new Uint8Array(Math.ceil(documents / 32) * 4 * trials);
    for (let trial = 0; trial < trials; trial++) {
      for (let document = 0; document < documents; document++) {
        (bytes[(document >> 3) * trials + trial] as number) |= isSwapped(trial, document) << (document & 7);
      }
    }
    this.#bytes = bytes;
  }

  /** 1 or 0. */
  has(trial: number, document: number): number {
    return ((this.#bytes[(document >> 3) * this.trials + trial] as number) >> (document & 7)) & 1;
  }

  /** For each trial, the sum of `valueAt` over its swapped documents. Eight documents take one look-up. */
  sum(valueAt: (document: number) => number): Float64Array {
    const [bytes, { trials, documents }] = [this.#bytes, this];
    const sums = new Float64Array(trials);
    for (let first = 0; first < documents; first += 32) {
      for (let step = 0; step < 32; step++) {
        const value = first + step < documents ? valueAt(first + step) : 0;
        const from = (step >> 3) * 256;
        const bit = 1 << (step & 7);
        for (let at = from; at < from + bit; at++) subsetSums[at + bit] = (subsetSums[at] as number) + value;
      }
      addLookUps(sums, bytes, (first >> 3) * trials);
    }
    return sums;
  }
}

/** Of four groups of eight documents, by their bytes. */
const subsetSums = new Float64Array(1024);

function addLookUps(sums: Float64Array, bytes: Uint8Array, from: number): void {
  const table = subsetSums;
  for (let trial = 0, { length } = sums; trial < length; trial++) {
    (sums[trial] as number) +=
      (table[bytes[from + trial] as number] as number) +
      (table[256 + (bytes[from + length + trial] as number)] as number) +
      ((table[512 + (bytes[from + 2 * length + trial] as number)] as number) +
        (table[768 + (bytes[from + 3 * length + trial] as number)] as number));
  }
}
