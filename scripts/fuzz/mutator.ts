/** What readers treat specially, and what users' programs write by mistake. */
const AWKWARD = [
  ...["\t", "\n", "\r", "\r\n", ",", ";", '"', '""', "'", " ", "\\", "/", "../", "#", ":", ": ", "- ", "+", "|"],
  ...["\0", "\ufeff", "\u00a0", "\u2028", "\u0301", "😀", "İ", "{", "}", "[", "]", "&a ", "*a", "<<: ", "? ", "!!"],
  ...["0", "-1", "1e9", "1.0", "2147483648", "4294967296", "99999999999999999999", "NaN", "null", "true", "~"],
  ...["__proto__", "constructor", "toString", "length"],
].map((text) => Buffer.from(text));

const EDGE_BYTES = [0, 1, 0x7f, 0x80, 0xfe, 0xff];
const MOST_BYTES = 300_000;

/** Changes bytes at random. The same seed and trial always give the same changes, so a finding can be replayed. */
export class Mutator {
  #state: number;

  constructor(seed: number, trial: number) {
    this.#state = Math.imul(seed, 0x85ebca6b) ^ Math.imul(trial, 0xc2b2ae35);
  }

  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  mutate(content: string | Uint8Array): Buffer {
    let bytes: Buffer = Buffer.from(content);
    for (let left = 1 + this.below(this.pick([1, 3, 8])); left > 0; left--) bytes = this.#changeOnce(bytes);
    return bytes.subarray(0, MOST_BYTES);
  }

  #changeOnce(bytes: Buffer): Buffer {
    const at = this.below(bytes.length + 1);
    const replace = (start: number, end: number, piece: Uint8Array): Buffer =>
      Buffer.concat([bytes.subarray(0, start), piece, bytes.subarray(end)]);
    const somePiece = (): Buffer => bytes.subarray(this.below(bytes.length + 1)).subarray(0, 1 + this.below(60));
    const wordAround = (place: number): [number, number] => {
      const inWord = (index: number): boolean => /[\w./-]/.test(String.fromCharCode(bytes[index] ?? 0));
      let [start, end] = [place, place];
      while (inWord(start - 1)) start--;
      while (inWord(end)) end++;
      return [start, end];
    };
    const lineAround = (place: number): [number, number] => [
      bytes.lastIndexOf(10, place) + 1,
      bytes.indexOf(10, place + 1) + 1 || bytes.length,
    ];
    const nothing = Buffer.alloc(0);
    const changes = [
      () => replace(at, at + 1, Buffer.of((bytes[at] ?? 0) ^ (1 << this.below(8)))),
      () => replace(at, at + 4, Buffer.alloc(4, this.pick(EDGE_BYTES))),
      () => replace(at, at + 1 + this.below(20), nothing),
      () => replace(at, at, this.pick(AWKWARD)),
      () => replace(at, at, somePiece()),
      () => replace(...wordAround(at), this.pick(AWKWARD)),
      () => replace(...wordAround(at), bytes.subarray(...wordAround(this.below(bytes.length + 1)))),
      () => replace(...lineAround(at), nothing),
      () => replace(...lineAround(at), bytes.subarray(...lineAround(this.below(bytes.length + 1)))),
    ];
    const rareChanges = [
      () => bytes.subarray(0, at),
      // Long repeats are what make a pattern, or a loop in a loop, slow.
      () => replace(at, at, Buffer.alloc(this.pick([2000, 100_000]), this.pick([...AWKWARD, Buffer.from("a")]))),
    ];
    return this.pick(this.below(25) === 0 ? rareChanges : changes)();
  }
}
