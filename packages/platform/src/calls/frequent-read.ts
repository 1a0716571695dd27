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

/** For a query with placeholders that nearly every request or run makes. It is built once, and shared outside a transaction. */
export function frequentRead<Row>(
  build: (queries: Queries) => { prepare(name: string): { execute: Read<Row[]> } },
): (work: Pick<Work, "context" | "tx">, values: Values) => Promise<Row[]> {
  const built = new WeakMap<Queries, Read<Row[]>>();
  return ({ context, tx }, values) => {
    let read = built.get(tx);
    if (!read) {
      const prepared = build(tx).prepare("");
      read = (given) => prepared.execute(given);
      if (tx === context.db) read = sharing(read);
      built.set(tx, read);
    }
    return read(values);
  };
}
