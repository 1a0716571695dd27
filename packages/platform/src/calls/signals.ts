import { sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { Work } from "./work.ts";

const CHANNEL = "goldrun_settled";
/** A signal is lost when the listening connection drops, so a waiter also looks this often. */
const LOOK_AGAIN_MS = 1000;

/** Wakes, in every process, whoever waits for these runs or derivations, once the transaction commits. */
export async function signalSettled(work: Work, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  await work.tx.execute(sql`select pg_notify(${CHANNEL}, key) from unnest(${sql.param(keys)}::text[]) as key`);
}

/** Looks again at each signal for one of `keys`, until `isSettled` holds or the time is up. Says which it was. */
export async function untilSettled(
  context: Context,
  keys: string[],
  seconds: number,
  isSettled: () => Promise<boolean>,
): Promise<boolean> {
  const deadline = performance.now() + seconds * 1000;
  let wake = (): void => {};
  const stopListening = context.signals.subscribe(CHANNEL, (key) => keys.includes(key) && wake());
  let timer: NodeJS.Timeout | undefined;
  try {
    await context.signals.settled();
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      if (await isSettled()) return true;
      const left = deadline - performance.now();
      if (left <= 0 || context.stopping.aborted) return false;
      timer = setTimeout(wake, Math.min(left, LOOK_AGAIN_MS));
      await woken;
      clearTimeout(timer);
    }
  } finally {
    stopListening();
  }
}
