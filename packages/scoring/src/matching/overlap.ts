import { compareRows, type Items } from "../identity/items.ts";

/** One side of the sweep. */
class Sweep {
  /** The ends of the mentions that are open and unmatched, as a heap with the least first. */
  readonly open: number[] = [];
  next = 0;
  readonly rows: Int32Array;
  readonly documents: Int32Array;
  readonly labels: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly order: Int32Array[];

  constructor({ identity, rows }: Items) {
    this.rows = rows;
    [this.documents, this.labels, this.starts, this.ends] = identity as [
      Int32Array,
      Int32Array,
      Int32Array,
      Int32Array,
    ];
    this.order = identity.slice(0, 3);
  }
}

/**
 * Calls `matched` once for each pair in a maximum one-to-one matching of overlapping mentions. Both sides have the
 * identity document, label, start, end, and hold only real spans.
 *
 * It sweeps by start. The open mention that ends first overlaps every open one of the other side, and takes the one
 * of those that ends first, which is the least use to any later mention. So no matching is larger.
 */
export function matchOverlaps(goldItems: Items, runItems: Items, matched: (document: number) => void): void {
  const gold = new Sweep(goldItems);
  const run = new Sweep(runItems);
  let document = -1;
  let label = 0;
  for (;;) {
    const side = nextSide(gold, run);
    const row = side ? (side.rows[side.next++] as number) : 0;
    const isSameGroup = side !== undefined && side.documents[row] === document && side.labels[row] === label;
    const start = isSameGroup ? (side.starts[row] as number) : PAST_EVERY_END;
    while (endsBy(gold.open, start) || endsBy(run.open, start)) {
      if (gold.open.length > 0 && run.open.length > 0) matched(document);
      removeLeast(gold.open);
      removeLeast(run.open);
    }
    if (!side) return;
    add(side.open, side.ends[row] as number);
    document = side.documents[row] as number;
    label = side.labels[row] as number;
  }
}

const PAST_EVERY_END = 2 ** 31 - 1;

function nextSide(gold: Sweep, run: Sweep): Sweep | undefined {
  if (gold.next === gold.rows.length) return run.next === run.rows.length ? undefined : run;
  if (run.next === run.rows.length) return gold;
  const order = compareRows(gold.order, gold.rows[gold.next] as number, run.order, run.rows[run.next] as number);
  return order <= 0 ? gold : run;
}

function endsBy(heap: number[], offset: number): boolean {
  return heap.length > 0 && (heap[0] as number) <= offset;
}

function add(heap: number[], end: number): void {
  let at = heap.length;
  for (; at > 0 && (heap[(at - 1) >> 1] as number) > end; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1] as number;
  heap[at] = end;
}

function removeLeast(heap: number[]): void {
  const last = heap.pop() as number;
  if (heap.length === 0) return;
  let at = 0;
  for (let child = 1; child < heap.length; at = child, child = 2 * child + 1) {
    if (child + 1 < heap.length && (heap[child + 1] as number) < (heap[child] as number)) child++;
    if ((heap[child] as number) >= last) break;
    heap[at] = heap[child] as number;
  }
  heap[at] = last;
}
