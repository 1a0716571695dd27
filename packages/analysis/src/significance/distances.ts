import type { Tally } from "@goldrun/scoring";
import { max, min, sum } from "d3-array";

// A median and an AUC are no functions of sums, but each is a sum and a few steps along distances in order.

/** A run's distances, or those of two together, the shortest first. */
export interface Sorted {
  km: Float64Array;
  documents: Int32Array;
}

export function sortDistances({ distances = [] }: Tally): Sorted {
  const all = distances.flatMap((own, document) => own.map((km) => ({ km, document }))).sort((a, b) => a.km - b.km);
  return { km: Float64Array.from(all, ({ km }) => km), documents: Int32Array.from(all, ({ document }) => document) };
}

/** For each document: how many distances it has, and the sum, least and greatest of their logarithms. */
export function logsOf({ distances = [] }: Tally): Record<"counts" | "sums" | "least" | "greatest", Float64Array> {
  const logs = distances.map((own) => own.map(Math.log1p));
  return {
    counts: Float64Array.from(logs, ({ length }) => length),
    sums: Float64Array.from(logs, (own) => sum(own)),
    least: Float64Array.from(logs, (own) => min(own) ?? Infinity),
    greatest: Float64Array.from(logs, (own) => max(own) ?? -Infinity),
  };
}
