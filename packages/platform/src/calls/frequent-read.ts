import type { Database } from "@goldrun/backends";
import type { Queries } from "../context.ts";
import type { Work } from "./work.ts";

type Values = Record<string, string | null>;
type Read<Result> = (values: Values) => Promise<Result>;

/**
 * Callers who ask the same at once share one query, and no answer is kept. Whoever comes while a query is under way
 * gets the next one, so each sees all that was committed before it asked.
 */
export function sharing<Result>(read: Read<Result>): Read<Result> {
  const underWay = new Map<string, { ended: Promise<void>; next?: Promise<Result> }>();
  function start(key: string, values: Values): Promise<Result> {
    const answer = read(values);
    const forget = (): void => void (underWay.get(key)?.next ?? underWay.delete(key));
    underWay.set(key, { ended: answer.then(forget, forget) });
    return answer;
  }
  return (values) => {
    const key = JSON.stringify(values);
    const ahead = underWay.get(key);
    if (!ahead) return start(key, values);
    ahead.next ??= ahead.ended.then(() => start(key, values));
    return ahead.next;
  };
}

/** For a query with placeholders that nearly every request makes. Outside a transaction it is built once, and shared. */
export function frequentRead<Row>(
  build: (queries: Queries) => { prepare(name: string): { execute: Read<Row[]> } },
): (work: Pick<Work, "context" | "tx">, values: Values) => Promise<Row[]> {
  const ofDatabase = new WeakMap<Database, Read<Row[]>>();
  return ({ context: { db }, tx }, values) => {
    if (tx !== db) return build(tx).prepare("").execute(values);
    let read = ofDatabase.get(db);
    if (!read) {
      const prepared = build(db).prepare("");
      read = sharing((given) => prepared.execute(given));
      ofDatabase.set(db, read);
    }
    return read(values);
  };
}
