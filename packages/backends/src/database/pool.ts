import pg from "pg";
import type { ErrorListener } from "./server.ts";

/** How long a query may wait for a free connection. That is load, so it may take longer than connecting may. */
const WAIT_FOR_TURN_MS = 30_000;

/** A statement with a list in it has a text for each length, so only so many are kept. */
const MOST_PREPARED = 500;
const MOST_VALUES = 30;
const names = new Map<string, string>();

/** With a name, each connection parses and plans a statement once. That is most of a small query's cost. */
function named(statement: unknown, values: unknown): unknown {
  const { text, name } = statement as Partial<pg.QueryConfig>;
  if (!text || name || !Array.isArray(values) || values.length > MOST_VALUES) return statement;
  // With no values it may be a migration of several statements, which cannot be prepared.
  if (values.length === 0 && !/^\s*select\b[^;]*$/i.test(text)) return statement;
  if (!names.has(text) && names.size < MOST_PREPARED) names.set(text, `statement_${names.size}`);
  return { ...(statement as object), name: names.get(text) };
}

/** A pool that survives the loss of any connection, idle or checked out. */
export function openPool(config: pg.ClientConfig, max: number, onError: ErrorListener): pg.Pool {
  // The pool would hand its own timeout to each client.
  class Client extends pg.Client {
    constructor() {
      super(config);
      const query = this.query.bind(this) as (...request: unknown[]) => never;
      this.query = (statement: unknown, values?: unknown, ...rest: unknown[]) =>
        query(named(statement, values), values, ...rest);
    }
  }
  // `min` keeps connections, and so their prepared statements, through quiet spells.
  const pool = new pg.Pool({ Client, max, min: max, connectionTimeoutMillis: WAIT_FOR_TURN_MS });
  pool.on("error", (error) => {
    // The pool hangs the client on the error, and a log would print all of its settings.
    Reflect.deleteProperty(error, "client");
    onError(error);
  });
  // The pool does not listen to a checked-out client, whose error would end the process. Its queries fail anyway.
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}
