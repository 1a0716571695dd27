/** A copy to keep. A cell that was cut from a file's text would keep all of that text in memory. */
export const detached: <Value>(value: Value) => Value = structuredClone;

/** The map's value, which `create` gives the first time. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}
