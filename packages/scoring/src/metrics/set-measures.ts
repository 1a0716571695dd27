import { itemsWhere } from "../identity/items.ts";
import { isKnown } from "../identity/keys.ts";
import type { SetMatch } from "../matching/match.ts";
import { matchOverlaps } from "../matching/overlap.ts";
import type { Side } from "../matching/select.ts";
import { type Add, Counter, type Measure, type Measures, type Part, ratioOf, sumOf } from "./measures.ts";

export const TP = 0;
export const FP = 1;
export const FN = 2;

/** Three columns for each label, from 1. Label 0 takes the unknown ones. */
export function labelCounter(
  labels: readonly string[],
  walk: (add: (...count: CountOfLabel) => void) => void,
): Counter {
  return new Counter(3 * (labels.length + 1), (add) =>
    walk((document, label, column) => add(document, 3 * (isKnown(label, labels) ? label : 0) + column, 1)),
  );
}

type CountOfLabel = [document: number, label: number, column: number];

/** Counts a match, under each item's number in the columns of labels. */
export function setCounter(
  match: SetMatch,
  labels: readonly string[] = [],
  ofGold?: Int32Array,
  ofRun?: Int32Array,
): Counter {
  const { gold, run, found, partners } = match;
  const goldDocuments = gold.identity[0] as Int32Array;
  const runDocuments = run.identity[0] as Int32Array;
  return labelCounter(labels, (add) => {
    for (let position = 0; position < found.length; position++) {
      const row = gold.rows[position] as number;
      add(goldDocuments[row] as number, ofGold?.[row] ?? 0, found[position] ? TP : FN);
    }
    for (let position = 0; position < partners.length; position++) {
      const row = run.rows[position] as number;
      if (partners[position] === -1) add(runDocuments[row] as number, ofRun?.[row] ?? 0, FP);
    }
  });
}

function partOf(counter: Counter, labels: number[], ...columns: number[]): Part {
  return { counter, columns: labels.flatMap((label) => columns.map((column) => 3 * label + column)) };
}

export function f1Parts(counter: Counter, labels = [0]): [Part, Part] {
  return [partOf(counter, labels, TP, TP), partOf(counter, labels, TP, TP, FP, FN)];
}

/** The six micro metrics, over these labels' columns. */
export function microMeasures(
  counter: Counter,
  labels = [0],
): Record<"precision" | "recall" | "f1", Measure> & Measures {
  const part = (...columns: number[]): Part => partOf(counter, labels, ...columns);
  return {
    precision: ratioOf(part(TP), part(TP, FP)),
    recall: ratioOf(part(TP), part(TP, FN)),
    f1: ratioOf(...f1Parts(counter, labels)),
    tp: sumOf(part(TP)),
    fp: sumOf(part(FP)),
    fn: sumOf(part(FN)),
  };
}

export function macroF1(counter: Counter, labels: readonly string[]): Measure {
  const parts = labels.flatMap((_, index) => [...f1Parts(counter, [index + 1]), partOf(counter, [index + 1], TP, FN)]);
  return { formula: "macro", parts };
}

export function overlapMeasures(gold: Side, run: Side): Measures {
  const [MATCHED, OF_GOLD, OF_RUN] = [0, 1, 2];
  const counter = new Counter(3, (add) => {
    const { rows } = run.keys;
    const spans = rows.hasBadSpans ? itemsWhere(run.items, (row) => rows.hasSpan(row)) : run.items;
    matchOverlaps(gold.items, spans, (document) => add(document, MATCHED, 1));
    addEachItem(gold, OF_GOLD, add);
    addEachItem(run, OF_RUN, add);
  });
  return {
    overlap_precision: ratioOf(counter.part(MATCHED), counter.part(OF_RUN)),
    overlap_recall: ratioOf(counter.part(MATCHED), counter.part(OF_GOLD)),
    overlap_f1: ratioOf(counter.part(MATCHED, MATCHED), counter.part(OF_GOLD, OF_RUN)),
  };
}

function addEachItem({ items, keys }: Side, column: number, add: Add): void {
  for (let position = 0; position < items.rows.length; position++) {
    add(keys.document[items.rows[position] as number] as number, column, 1);
  }
}

export function meanAveragePrecision(gold: Side, run: Side, { partners }: SetMatch, documents: number): Measure {
  const counter = new Counter(2, (add) => {
    const goldCodes = new Int32Array(documents);
    addEachItem(gold, 0, (document) => (goldCodes[document] as number)++);
    const isHit = new Uint8Array(run.keys.rows.length);
    for (const [position, row] of run.items.rows.entries()) isHit[row] = partners[position] === -1 ? 0 : 1;

    const ranks = new Int32Array(documents);
    const hits = new Int32Array(documents);
    const precisions = new Float64Array(documents);
    // A code ranks where its first row stands in the file.
    for (const row of run.items.rows.toSorted()) {
      const document = run.keys.document[row] as number;
      const rank = ++(ranks[document] as number);
      if (isHit[row]) (precisions[document] as number) += ++(hits[document] as number) / rank;
    }
    for (const [document, codes] of goldCodes.entries()) {
      if (codes === 0) continue;
      add(document, 0, (precisions[document] as number) / codes);
      add(document, 1, 1);
    }
  });
  return ratioOf(counter.part(0), counter.part(1));
}

/** Counts the documents whose whole set of classes is right, and all documents. */
export function wholeSetCounter(ofItems: Counter, documents: number): Counter {
  return new Counter(2, (add) => {
    const isWrong = new Uint8Array(documents);
    ofItems.walk((document, column) => {
      if (column % 3 !== TP) isWrong[document] = 1;
    });
    for (const [document, wrong] of isWrong.entries()) {
      add(document, 0, 1 - wrong);
      add(document, 1, 1);
    }
  });
}
