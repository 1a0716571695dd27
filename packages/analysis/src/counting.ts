import { byName } from "@goldrun/scoring";
import { group } from "d3-array";

/** Groups of equal keys, the largest first, and by key among equals. */
export function commonest<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): [string, Item[]][] {
  return [...group(items, keyOf)].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || byName(a, b));
}
