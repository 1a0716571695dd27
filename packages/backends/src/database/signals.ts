import pg from "pg";
import type { ErrorListener } from "./server.ts";

const RECONNECT_MS = 500;

type Listener = (payload: string) => void;

/** A signal sent while the connection is down is lost, so use one to wake up, and read the facts from the tables. */
export interface Signals {
  /** Returns the function that unsubscribes. */
  subscribe(channel: string, listener: Listener): () => void;
  /** Resolves once the subscriptions made so far are in force, or the attempt has failed. */
  settled(): Promise<void>;
}

export function openSignals(config: pg.ClientConfig, onError: ErrorListener): Signals & { close(): Promise<void> } {
  const channels = new Map<string, Set<Listener>>();
  let client: pg.Client | undefined;
  let steps: Promise<unknown> = Promise.resolve();
  let retry: NodeJS.Timeout | undefined;
  let closed = false;

  function lose(lost: pg.Client, error: Error): void {
    if (client !== lost || closed) return;
    client = undefined;
    onError(error);
    void lost.end();
    retry = setTimeout(connect, RECONNECT_MS);
  }

  function listen(on: pg.Client, channel: string): void {
    steps = steps.then(() => on.query(`LISTEN ${pg.escapeIdentifier(channel)}`)).catch((error) => lose(on, error));
  }

  function deliver({ channel, payload = "" }: pg.Notification): void {
    for (const listener of [...(channels.get(channel) ?? [])]) {
      try {
        listener(payload);
      } catch (error) {
        onError(error as Error);
      }
    }
  }

  function connect(): void {
    const fresh = new pg.Client(config);
    client = fresh;
    fresh.on("error", (error) => lose(fresh, error)).on("notification", deliver);
    steps = fresh.connect().catch((error) => lose(fresh, error));
    for (const channel of channels.keys()) listen(fresh, channel);
  }

  connect();
  return {
    subscribe(channel, listener) {
      // A channel stays listened to when its last listener leaves: there are few, and the next need not wait.
      if (client && !channels.has(channel)) listen(client, channel);
      const listeners = channels.get(channel) ?? new Set();
      channels.set(channel, listeners.add(listener));
      return () => void listeners.delete(listener);
    },
    async settled() {
      await steps;
    },
    async close() {
      closed = true;
      clearTimeout(retry);
      await steps;
      await client?.end();
    },
  };
}
