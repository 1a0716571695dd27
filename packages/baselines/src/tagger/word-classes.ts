/** Each word's neighbours on one side, with how often each was seen there. */
interface Neighbours {
  offsets: Int32Array;
  words: Int32Array;
  counts: Int32Array;
}

function neighboursOf(stream: Int32Array, size: number, side: 1 | -1): Neighbours {
  const pairs = new Float64Array(Math.max(0, stream.length - 1));
  const first = side === 1 ? 0 : 1;
  for (let i = 0; i < pairs.length; i++) pairs[i] = (stream[i + first] ?? 0) * size + (stream[i + first + side] ?? 0);
  pairs.sort();
  const offsets = new Int32Array(size + 1);
  const words: number[] = [];
  const counts: number[] = [];
  for (let from = 0, to = 0; from < pairs.length; from = to) {
    const pair = pairs[from] ?? 0;
    while (to < pairs.length && pairs[to] === pair) to++;
    words.push(pair % size);
    counts.push(to - from);
    offsets[Math.floor(pair / size) + 1] = words.length;
  }
  for (let word = 1; word <= size; word++) offsets[word] = Math.max(offsets[word] ?? 0, offsets[word - 1] ?? 0);
  return { offsets, words: Int32Array.from(words), counts: Int32Array.from(counts) };
}

const passes = 6;

/**
 * Groups words that keep the same company, once for each number of classes. `stream` is running text as word ids, the
 * commonest word being 0. This is exchange clustering: each word in turn moves to the class under which a bigram model
 * of classes finds the text likeliest.
 */
export function clusterWords(stream: Int32Array, size: number, classCounts: readonly number[]): Int32Array[] {
  const sides = [neighboursOf(stream, size, 1), neighboursOf(stream, size, -1)] as const;
  const frequency = new Int32Array(size);
  for (const word of stream) frequency[word] = (frequency[word] ?? 0) + 1;
  const nLogN = Float64Array.from({ length: 2 * stream.length + 1 }, (_, n) => (n > 0 ? n * Math.log(n) : 0));

  return classCounts.map((classes) => {
    const classOf = Int32Array.from(frequency, (_, word) => word % classes);
    const classSize = new Int32Array(classes);
    // The same counts twice, so that the inner loop reads along a row for either side.
    const tables = [new Int32Array(classes * classes), new Int32Array(classes * classes)] as const;
    const beside = [new Int32Array(classes), new Int32Array(classes)] as const;
    const gain = new Float64Array(classes);

    const gather = (word: number): void => {
      for (const side of [0, 1] as const) {
        const { offsets, words, counts } = sides[side];
        const row = beside[side].fill(0);
        for (let i = offsets[word] ?? 0; i < (offsets[word + 1] ?? 0); i++) {
          const other = words[i] ?? 0;
          const theirs = classOf[other] ?? 0;
          if (other !== word) row[theirs] = (row[theirs] ?? 0) + (counts[i] ?? 0);
        }
      }
    };
    const count = (own: number, side: 0 | 1, sign: number): void => {
      const [table, mirror] = side === 0 ? tables : [tables[1], tables[0]];
      for (let other = 0; other < classes; other++) {
        const change = sign * (beside[side][other] ?? 0);
        if (change === 0) continue;
        table[other * classes + own] = (table[other * classes + own] ?? 0) + change;
        mirror[own * classes + other] = (mirror[own * classes + other] ?? 0) + change;
      }
    };
    const move = (word: number, own: number, sign: number): void => {
      count(own, 0, sign);
      count(own, 1, sign);
      classSize[own] = (classSize[own] ?? 0) + sign * (frequency[word] ?? 0);
      classOf[word] = own;
    };
    const bestClass = (word: number): number => {
      for (let own = 0; own < classes; own++) {
        const held = classSize[own] ?? 0;
        gain[own] = 2 * ((nLogN[held] ?? 0) - (nLogN[held + (frequency[word] ?? 0)] ?? 0));
      }
      for (const side of [0, 1] as const) {
        const table = tables[side];
        for (let other = 0; other < classes; other++) {
          const added = beside[side][other] ?? 0;
          if (added === 0) continue;
          for (let own = 0; own < classes; own++) {
            const held = table[other * classes + own] ?? 0;
            gain[own] = (gain[own] ?? 0) + (nLogN[held + added] ?? 0) - (nLogN[held] ?? 0);
          }
        }
      }
      let best = 0;
      for (let own = 1; own < classes; own++) if ((gain[own] ?? 0) > (gain[best] ?? 0)) best = own;
      return best;
    };

    for (let word = 0; word < size; word++) {
      const own = classOf[word] ?? 0;
      gather(word);
      count(own, 0, 1);
      classSize[own] = (classSize[own] ?? 0) + (frequency[word] ?? 0);
    }
    for (let pass = 0; pass < passes; pass++) {
      for (let word = 0; word < size; word++) {
        gather(word);
        move(word, classOf[word] ?? 0, -1);
        move(word, bestClass(word), 1);
      }
    }
    return classOf;
  });
}
