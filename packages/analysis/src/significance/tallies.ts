import { metricOfDocuments, type Tally } from "@goldrun/scoring";
import { range } from "d3-array";

export const seed = 0.4212687683098008;

export const documentsIn = (tally: Tally): number => tally.distances?.length ?? tally.counts.length / tally.width;

export const scoreOf = (tally: Tally): number =>
  metricOfDocuments(range(documentsIn(tally)).map((document) => ({ tally, document })));

/** The first tally, which then stands for all in its metric, documents and mentions. */
export function firstOfAlike(tallies: Tally[]): Tally | undefined {
  const [first] = tallies;
  const shapeOf = (tally: Tally): string =>
    `${tally.metric} ${tally.width} ${documentsIn(tally)} ${tally.distances?.map(({ length }) => length)}`;
  if (new Set(tallies.map(shapeOf)).size > 1)
    throw new RangeError("Only runs that were scored against one reference can be compared.");
  return first;
}
