/**
 * Rows in the order of their identity. An identity is some columns of small numbers, each indexed by row, so one sort
 * and one merge serve every kind of scoring, in linear time whatever the rows are like.
 */
export interface Items {
  identity: Int32Array[];
  rows: Int32Array;
}

export function allRows(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}

/** `rows.filter(keep)`, which is several times slower on typed arrays. */
export function rowsWhere(rows: Int32Array, keep: (row: number, position: number) => boolean): Int32Array {
  const kept = new Int32Array(rows.length);
  let length = 0;
  for (let position = 0; position < rows.length; position++) {
    const row = rows[position] as number;
    if (keep(row, position)) kept[length++] = row;
  }
  return kept.subarray(0, length);
}

export function itemsWhere(items: Items, keep: (row: number, position: number) => boolean): Items {
  return { identity: items.identity, rows: rowsWhere(items.rows, keep) };
}

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/** Rows beside their values in one column. They move together, so that a pass reads its memory in order. */
interface Valued {
  rows: Int32Array;
  values: Int32Array;
}

/** A radix sort. It is stable: rows of one identity stay in the file's order. */
export function sortItems(rows: Int32Array, identity: Int32Array[]): Items {
  let sorted: Valued = { rows: rows.slice(), values: new Int32Array(rows.length) };
  let spare: Valued = { rows: new Int32Array(rows.length), values: new Int32Array(rows.length) };
  for (const column of identity.toReversed()) {
    const { least, range } = gather(column, sorted);
    for (let shift = 0; shift < 32 && range >>> shift > 0; shift += DIGIT_BITS) {
      sortByDigit(sorted, spare, least, shift);
      [sorted, spare] = [spare, sorted];
    }
  }
  return { identity, rows: sorted.rows };
}

/** Fills in the values, and gives their spread. The range is 0 if they are in order already. */
function gather(column: Int32Array, { rows, values }: Valued): { least: number; range: number } {
  let least = column[rows[0] ?? 0] ?? 0;
  let most = least;
  let isInOrder = true;
  for (let position = 0; position < rows.length; position++) {
    const value = column[rows[position] as number] as number;
    values[position] = value;
    if (value >= most) most = value;
    else isInOrder = false;
    if (value < least) least = value;
  }
  return { least, range: isInOrder ? 0 : most - least };
}

function sortByDigit({ rows, values }: Valued, to: Valued, least: number, shift: number): void {
  const next = new Int32Array(DIGIT_MASK + 2);
  for (let position = 0; position < values.length; position++) {
    (next[((((values[position] as number) - least) >>> shift) & DIGIT_MASK) + 1] as number)++;
  }
  for (let digit = 1; digit <= DIGIT_MASK; digit++) (next[digit] as number) += next[digit - 1] as number;
  for (let position = 0; position < values.length; position++) {
    const value = values[position] as number;
    const place = (next[((value - least) >>> shift) & DIGIT_MASK] as number)++;
    to.rows[place] = rows[position] as number;
    to.values[place] = value;
  }
}

export function compareRows(ours: Int32Array[], our: number, theirs: Int32Array[], their: number): number {
  for (let column = 0; column < ours.length; column++) {
    const difference =
      ((ours[column] as Int32Array)[our] as number) - ((theirs[column] as Int32Array)[their] as number);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Whether the item at `position` has the identity of the one before it. */
export function isRepeat({ identity, rows }: Items, position: number): boolean {
  return position > 0 && compareRows(identity, rows[position - 1] as number, identity, rows[position] as number) === 0;
}

/** The first row of each identity. */
export function distinctItems(rows: Int32Array, identity: Int32Array[]): Items {
  const sorted = sortItems(rows, identity);
  return itemsWhere(sorted, (_, position) => !isRepeat(sorted, position));
}

/** For each of `sought`, the position in `distinct` of the item with its identity, or -1. */
export function findItems(sought: Items, distinct: Items): Int32Array {
  const positions = new Int32Array(sought.rows.length).fill(-1);
  for (let position = 0, other = 0; position < positions.length && other < distinct.rows.length; ) {
    const row = sought.rows[position] as number;
    const order = compareRows(sought.identity, row, distinct.identity, distinct.rows[other] as number);
    if (order === 0) positions[position] = other;
    if (order > 0) other++;
    else position++;
  }
  return positions;
}
