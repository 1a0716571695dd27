import type { Tally } from "@goldrun/scoring";
import { type Sorted, sortDistances } from "./distances.ts";
import type { Differences } from "./swapped-differences.ts";
import type { Swaps } from "./swaps.ts";

// A swap deals the distances of two runs into two hands of equal size, so both medians lie near the middle of the two
// lists merged. A sum says how many of the lower half each hand holds, and a short walk from the middle does the rest.

interface Merged extends Sorted {
  /** 0 for a distance of the first run, and 1 for one of the second. */
  owners: Uint8Array;
}

function merge(a: Sorted, b: Sorted, { km, documents, owners }: Merged): void {
  for (let at = 0, ofA = 0, { length } = a.km; at < 2 * length; at++) {
    const isOfA = at - ofA === length || (ofA < length && (a.km[ofA] as number) <= (b.km[at - ofA] as number));
    const from = isOfA ? a : b;
    const place = isOfA ? ofA++ : at - ofA;
    km[at] = from.km[place] as number;
    documents[at] = from.documents[place] as number;
    owners[at] = isOfA ? 0 : 1;
  }
}

/** The median of the first hand (0) or the second (1), which has `held` of the lower half. */
function medianOf({ km, documents, owners }: Merged, swaps: Swaps, trial: number, hand: number, held: number): number {
  const size = km.length >> 1;
  const wanted = (size + 1) >> 1;
  const step = held >= wanted ? -1 : 1;
  let at = step < 0 ? size : size - 1;
  for (let left = step < 0 ? held - wanted + 1 : wanted - held; left > 0; ) {
    at += step;
    left -= 1 ^ hand ^ (owners[at] as number) ^ swaps.has(trial, documents[at] as number);
  }
  if (size % 2) return km[at] as number;
  let next = at + 1;
  while (((owners[next] as number) ^ swaps.has(trial, documents[next] as number)) !== hand) next++;
  return ((km[at] as number) + (km[next] as number)) / 2;
}

export function swappedMedians(tallies: Tally[]): Differences {
  const runs = tallies.map(sortDistances);
  const size = runs[0]?.km.length ?? 0;
  const merged = {
    km: new Float64Array(2 * size),
    documents: new Int32Array(2 * size),
    owners: new Uint8Array(2 * size),
  };
  return (swaps) => (a, b) => {
    if (size === 0) return new Float64Array(swaps.trials);
    merge(runs[a] as Sorted, runs[b] as Sorted, merged);
    // What the second hand holds of the lower half before any swap, and what swapping each document adds to that.
    let held = 0;
    const gains = new Int32Array(swaps.documents);
    for (let at = 0; at < size; at++) {
      held += merged.owners[at] as number;
      (gains[merged.documents[at] as number] as number) += 1 - 2 * (merged.owners[at] as number);
    }
    return swaps
      .sum((document) => gains[document] as number)
      .map((gained, trial) => {
        const ofSecond = (held + gained) | 0;
        return medianOf(merged, swaps, trial, 0, size - ofSecond) - medianOf(merged, swaps, trial, 1, ofSecond);
      });
  };
}
