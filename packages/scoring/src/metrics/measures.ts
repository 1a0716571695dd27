import { type Formula, metricFromDistances, metricFromSums, type Tally } from "./tally.ts";

export type Add = (document: number, column: number, amount: number) => void;

/** Some columns of counts for each document. They are walked when asked for, and never all held. */
export class Counter {
  readonly walk: (add: Add) => void;
  private readonly width: number;
  private summed: Float64Array | undefined;

  constructor(width: number, walk: (add: Add) => void) {
    this.width = width;
    this.walk = walk;
  }

  total(column: number): number {
    if (!this.summed) {
      const sums = new Float64Array(this.width);
      this.walk((_, to, amount) => {
        (sums[to] as number) += amount;
      });
      this.summed = sums;
    }
    return this.summed[column] as number;
  }

  /** The sum of these columns. One that is listed twice counts twice. */
  part(...columns: number[]): Part {
    return { counter: this, columns };
  }
}

export interface Part {
  counter: Counter;
  columns: number[];
}

/** A metric of one run. The report's value and the tally both come from it, so the two cannot disagree. */
export type Measure =
  | { formula: Exclude<Formula, "median" | "auc">; parts: Part[] }
  | { formula: "median" | "auc"; documents: Int32Array; distances: Float64Array };

export type Measures = Record<string, Measure>;

export function sumOf(part: Part): Measure {
  return { formula: "sum", parts: [part] };
}

export function ratioOf(numerator: Part, denominator: Part): Measure {
  return { formula: "ratio", parts: [numerator, denominator] };
}

export function valueOfMeasure(measure: Measure): number {
  if ("distances" in measure) return metricFromDistances(measure, measure.distances);
  const sums = measure.parts.map(({ counter, columns }) =>
    columns.reduce((sum, column) => sum + counter.total(column), 0),
  );
  return metricFromSums({ formula: measure.formula, width: sums.length })(sums);
}

export function tallyOf(metric: string, measure: Measure, documents: number): Tally {
  const { formula } = measure;
  if ("distances" in measure) {
    const distances = Array.from({ length: documents }, (): number[] => []);
    for (const [item, distance] of measure.distances.entries())
      distances[measure.documents[item] as number]?.push(distance);
    return { metric, formula, width: 0, counts: [], distances };
  }
  const width = measure.parts.length;
  const counts = new Float64Array(documents * width);
  for (const counter of new Set(measure.parts.map((part) => part.counter))) {
    const placesOf: number[][] = [];
    for (const [place, part] of measure.parts.entries()) {
      for (const column of part.counter === counter ? part.columns : [])
        placesOf[column] = [...(placesOf[column] ?? []), place];
    }
    counter.walk((document, column, amount) => {
      for (const place of placesOf[column] ?? []) (counts[document * width + place] as number) += amount;
    });
  }
  return { metric, formula, width, counts: Array.from(counts) };
}
