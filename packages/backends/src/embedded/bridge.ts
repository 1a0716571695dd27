import { setImmediate } from "node:timers/promises";
import type { MessagePort } from "node:worker_threads";
import type { PGlite } from "@electric-sql/pglite";
import { Connection } from "./connection.ts";
import {
  fatalError,
  firstColumn,
  joined,
  notificationChannel,
  query,
  SYNC,
  splitMessages,
  startupParameters,
  typeOf,
  WELCOME,
} from "./protocol.ts";

/** Runs protocol messages in the one session, and returns all that it answered. */
export type Session = (messages: Uint8Array) => Buffer;

export function sessionOf(database: PGlite): Session {
  return (messages) => {
    const chunks: Uint8Array[] = [];
    // All of its work is done before it returns its promise. Each chunk is a view of memory that will be reused.
    const onRawData = (chunk: Uint8Array): void => void chunks.push(chunk.slice());
    void database.execProtocolRawStream(messages, { syncToFs: false, onRawData });
    return joined(chunks);
  };
}

const HELD_TOO_LONG = fatalError(
  "25P03",
  "A transaction sat idle while others waited for the embedded database. Did it query through the pool or the queue?",
);

/**
 * Lets many connections take turns at one Postgres session. Batches run first in, first out, except that a connection
 * owns the session for as long as it is in a transaction, or has sent a Flush and no Sync.
 */
export class Bridge {
  readonly #session: Session;
  readonly #patienceMs: number;
  readonly #connections = new Set<Connection>();
  #waiting: { from: Connection; batch: Buffer[] }[] = [];
  #owner: Connection | undefined;
  #ownerIdle: NodeJS.Timeout | undefined;
  #setUp = "";

  /** An owner that sends nothing for `patienceMs` while others wait is cut off, or it would stop the whole site. */
  constructor(session: Session, patienceMs = 30_000) {
    this.#session = session;
    this.#patienceMs = patienceMs;
  }

  accept(port: MessagePort): void {
    let connection: Connection | undefined;
    port.on("message", (posted: Uint8Array) => {
      const bytes = Buffer.from(posted.buffer, posted.byteOffset, posted.length);
      if (connection) {
        if (!this.#connections.has(connection)) return;
        for (const batch of connection.gather(bytes)) this.#waiting.push({ from: connection, batch });
        this.#runWaiting();
      } else {
        connection = new Connection(
          startupParameters(bytes),
          (answer) => port.postMessage(answer),
          () => port.close(),
        );
        this.#connections.add(connection);
        connection.send(WELCOME);
      }
    });
    port.on("close", () => connection && this.#drop(connection));
  }

  /** Runs a statement of the bridge's own after those that have arrived, and gives its first column. */
  async ask(sql: string): Promise<string[]> {
    await setImmediate();
    const answer = await new Promise<Buffer>((resolve) => {
      this.#waiting.push({ from: new Connection([], resolve, () => {}), batch: [query(sql)] });
      this.#runWaiting();
    });
    return firstColumn(answer);
  }

  #runWaiting(): void {
    for (;;) {
      const turn = this.#waiting.findIndex(({ from }) => !this.#owner || from === this.#owner);
      const [next] = turn < 0 ? [] : this.#waiting.splice(turn, 1);
      if (!next) break;
      this.#run(next.from, next.batch);
    }
    const owner = this.#owner;
    if (!owner || this.#waiting.length === 0) return;
    this.#ownerIdle ??= setTimeout(() => {
      owner.send(HELD_TOO_LONG);
      owner.hangUp();
      this.#drop(owner);
    }, this.#patienceMs);
  }

  #run(connection: Connection, batch: Buffer[]): void {
    clearTimeout(this.#ownerIdle);
    this.#ownerIdle = undefined;
    if (this.#setUp !== connection.setUp) {
      firstColumn(this.#session(query(connection.setUp)));
      this.#setUp = connection.setUp;
    }
    const answer = this.#session(Buffer.concat(batch));
    const messages = splitMessages(answer);
    const readiness = messages.findLast((each) => typeOf(each) === "Z");
    this.#owner = readiness?.toString("latin1", 5) === "I" ? undefined : connection;

    const notifications = messages.filter((each) => typeOf(each) === "A");
    connection.send(notifications.length === 0 ? answer : joined(messages.filter((each) => typeOf(each) !== "A")));
    for (const notification of notifications) this.#fanOut(notification);
  }

  #fanOut(notification: Buffer): void {
    const channel = notificationChannel(notification);
    for (const listener of this.#connections) {
      if (listener.channels.has(channel)) listener.send(joined([notification]));
    }
  }

  #drop(connection: Connection): void {
    if (!this.#connections.delete(connection)) return;
    this.#waiting = this.#waiting.filter(({ from }) => from !== connection);
    if (this.#owner === connection) {
      // A Sync alone would commit work left after a Flush; after an error, all before the Sync is skipped.
      for (const step of [query("rollback"), SYNC, query("rollback")]) this.#session(step);
      this.#owner = undefined;
    }
    this.#waiting.unshift({ from: connection, batch: connection.farewell() });
    this.#runWaiting();
  }
}
