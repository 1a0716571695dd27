import { aucOfLogs, type Tally } from "@goldrun/scoring";
import { max, min, sum } from "d3-array";

// A median and an AUC are no functions of sums. Sorting each run's distances once keeps a pair's trial from reading
// them all. `metricOfDocuments` is the slow twin of this file.

export interface Distances {
  /** The metric, with each document counted as often as `weights` says. */
  weighted(weights: Int32Array): number;
  /** Parts the documents into those that are swapped and those that stay, for `mixedWith`. */
  split(swapped: Int32Array): void;
  /** The metric of the documents that stay, with the other run's swapped ones. */
  mixedWith(other: this): number;
}

class Median implements Distances {
  readonly #sorted: Float64Array;
  readonly #documents: Int32Array;
  readonly #sizes: Int32Array;
  /** Each is sorted, and lies between −∞ at 0 and +∞, so that a search needs no test of its bounds. */
  readonly #kept: Float64Array;
  readonly #given: Float64Array;
  #keptCount = 0;
  #givenCount = 0;

  constructor(distances: number[][]) {
    const all = distances.flatMap((own, document) => own.map((km) => ({ km, document }))).sort((a, b) => a.km - b.km);
    this.#sorted = Float64Array.from(all, ({ km }) => km);
    this.#documents = Int32Array.from(all, ({ document }) => document);
    this.#sizes = Int32Array.from(distances, ({ length }) => length);
    this.#kept = new Float64Array(all.length + 2).fill(-Infinity);
    this.#given = this.#kept.slice();
  }

  weighted(weights: Int32Array): number {
    const [documents, sizes] = [this.#documents, this.#sizes];
    let count = 0;
    for (let document = 0; document < sizes.length; document++) {
      count += (sizes[document] as number) * (weights[document] as number);
    }
    if (count === 0) return 0;
    let [at, passed] = [0, 0];
    while (passed <= (count - 1) >> 1) passed += weights[documents[at++] as number] as number;
    const lower = this.#sorted[at - 1] as number;
    while (passed <= count >> 1) passed += weights[documents[at++] as number] as number;
    return (lower + (this.#sorted[at - 1] as number)) / 2;
  }

  split(swapped: Int32Array): void {
    const [sorted, documents, kept, given] = [this.#sorted, this.#documents, this.#kept, this.#given];
    let givenCount = 0;
    // It writes to both and moves on in one, since a branch here would be mispredicted half the time.
    for (let at = 0; at < sorted.length; at++) {
      const km = sorted[at] as number;
      kept[at - givenCount + 1] = km;
      given[givenCount + 1] = km;
      givenCount += swapped[documents[at] as number] as number;
    }
    this.#givenCount = givenCount;
    this.#keptCount = sorted.length - givenCount;
    kept[this.#keptCount + 1] = Infinity;
    given[givenCount + 1] = Infinity;
  }

  mixedWith(other: Median): number {
    const kept = this.#kept;
    const given = other.#given;
    const count = this.#keptCount + other.#givenCount;
    if (count === 0) return 0;
    // How many of the lower half are kept ones.
    const half = (count + 1) >> 1;
    let least = Math.max(0, half - other.#givenCount);
    for (let choices = Math.min(half, this.#keptCount) - least + 1; choices > 1; ) {
      const step = choices >> 1;
      least += step & -+((kept[least + step] as number) <= (given[half - least - step + 1] as number));
      choices -= step;
    }
    const lower = Math.max(kept[least] as number, given[half - least] as number);
    return count % 2 ? lower : (lower + Math.min(kept[least + 1] as number, given[half - least + 1] as number)) / 2;
  }
}

interface Logs {
  count: number;
  sum: number;
  least: number;
  greatest: number;
}

const noLogs = (): Logs => ({ count: 0, sum: 0, least: Infinity, greatest: -Infinity });

class Auc implements Distances {
  readonly #documents: Logs[];
  /** The documents that stay, and those that are swapped. */
  #parts: [Logs, Logs] = [noLogs(), noLogs()];

  constructor(distances: number[][]) {
    this.#documents = distances.map((own) => {
      const logs = own.map(Math.log1p);
      return { count: logs.length, sum: sum(logs), least: min(logs) ?? Infinity, greatest: max(logs) ?? -Infinity };
    });
  }

  #addTo(whole: Logs, document: number, times: number): void {
    const { count, sum, least, greatest } = this.#documents[document] as Logs;
    whole.count += times * count;
    whole.sum += times * sum;
    if (least < whole.least) whole.least = least;
    if (greatest > whole.greatest) whole.greatest = greatest;
  }

  weighted(weights: Int32Array): number {
    const whole = noLogs();
    for (let document = 0; document < weights.length; document++) {
      if (weights[document]) this.#addTo(whole, document, weights[document] as number);
    }
    return aucOfLogs(whole.count, whole.sum, whole.least, whole.greatest);
  }

  split(swapped: Int32Array): void {
    this.#parts = [noLogs(), noLogs()];
    for (let document = 0; document < swapped.length; document++) {
      this.#addTo(this.#parts[swapped[document] as number] as Logs, document, 1);
    }
  }

  mixedWith(other: Auc): number {
    const kept = this.#parts[0];
    const given = other.#parts[1];
    return aucOfLogs(
      kept.count + given.count,
      kept.sum + given.sum,
      Math.min(kept.least, given.least),
      Math.max(kept.greatest, given.greatest),
    );
  }
}

export function resampledDistances({ formula, distances = [] }: Tally): Distances {
  return formula === "median" ? new Median(distances) : new Auc(distances);
}
