import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import type { PgTransactionConfig } from "drizzle-orm/pg-core";
import pLimit from "p-limit";
import type pg from "pg";

/** The pool, or the connection of one transaction. Only `Transact` opens a transaction. */
export type Queries = Omit<NodePgDatabase, "transaction">;

/** It waits its turn, so that a crowd of writers leaves the database to readers in between. */
export type Transact = <Result>(act: (tx: Queries) => Promise<Result>, config?: PgTransactionConfig) => Promise<Result>;

export const queriesOn = (connection: pg.Pool | pg.PoolClient): NodePgDatabase =>
  drizzle(connection, { casing: "snake_case" });

/** A connection's `tx` is always the same object, so a statement that was built on it can be kept. */
export function transactionsOn(pool: pg.Pool, atOnce: number): Transact {
  const inTurn = pLimit(atOnce);
  const byClient = new WeakMap<pg.PoolClient, NodePgDatabase>();
  return (act, config) =>
    inTurn(async () => {
      const client = await pool.connect();
      const tx = byClient.get(client) ?? queriesOn(client);
      byClient.set(client, tx);
      return tx.transaction(() => act(tx), config).finally(() => client.release());
    });
}
