import { compareRows, type Items } from "../identity/items.ts";

/** The ends of the mentions that are open, least first. */
class Ends {
  private readonly heap: number[] = [];

  get least(): number {
    return this.heap.length > 0 ? (this.heap[0] as number) : Infinity;
  }

  add(end: number): void {
    const { heap } = this;
    let at = heap.length;
    for (; at > 0 && (heap[(at - 1) >> 1] as number) > end; at = (at - 1) >> 1)
      heap[at] = heap[(at - 1) >> 1] as number;
    heap[at] = end;
  }

  removeLeast(): void {
    const { heap } = this;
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
}

/**
 * Calls `matched` once for each pair in a maximum one-to-one matching of overlapping mentions. Both sides have the
 * identity document, label, start, end, and hold only real spans.
 *
 * It sweeps by start. The open mention that ends first overlaps every open one of the other side, and takes the one
 * of those that ends first, which is the least use to any later mention. So no matching is larger.
 */
export function matchOverlaps(gold: Items, run: Items, matched: (document: number) => void): void {
  const sides = [gold, run].map(({ identity, rows }) => ({
    rows,
    group: identity.slice(0, 2),
    order: identity.slice(0, 3),
    starts: identity[2] as Int32Array,
    ends: identity[3] as Int32Array,
    open: new Ends(),
    next: 0,
  }));
  type Sweep = (typeof sides)[number];
  const [ofGold, ofRun] = sides as [Sweep, Sweep];
  let last = ofGold;
  let lastRow = 0;

  const closeUpTo = (offset: number): void => {
    for (;;) {
      const end = Math.min(ofGold.open.least, ofRun.open.least);
      if (end > offset || end === Infinity) return;
      const isPair = ofGold.open.least < Infinity && ofRun.open.least < Infinity;
      if (isPair) matched(last.group[0]?.[lastRow] as number);
      if (ofGold.open.least < Infinity) ofGold.open.removeLeast();
      if (ofRun.open.least < Infinity) ofRun.open.removeLeast();
    }
  };

  while (ofGold.next < ofGold.rows.length || ofRun.next < ofRun.rows.length) {
    const isGoldNext =
      ofRun.next === ofRun.rows.length ||
      (ofGold.next < ofGold.rows.length &&
        compareRows(ofGold.order, ofGold.rows[ofGold.next] as number, ofRun.order, ofRun.rows[ofRun.next] as number) <=
          0);
    const side = isGoldNext ? ofGold : ofRun;
    const row = side.rows[side.next++] as number;
    closeUpTo(compareRows(last.group, lastRow, side.group, row) === 0 ? (side.starts[row] as number) : Infinity);
    side.open.add(side.ends[row] as number);
    last = side;
    lastRow = row;
  }
  closeUpTo(Infinity);
}
