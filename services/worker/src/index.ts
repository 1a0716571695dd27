import { setTimeout as sleep } from "node:timers/promises";
import { type Chore, type Context, chores } from "@goldrun/platform";
import { workLane } from "./lane.ts";

const AFTER_A_FAULT_SECONDS = 10;

/** Does a chore again and again, until the signal. */
export async function repeat(context: Context, chore: Chore, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const seconds = await chore.run(context).then(
      () => chore.everySeconds,
      (err: unknown) => {
        context.log.warn({ err, chore: chore.name }, "A chore failed, and will be tried again");
        return Math.min(chore.everySeconds, AFTER_A_FAULT_SECONDS);
      },
    );
    await sleep(seconds * 1000, undefined, { signal }).catch(() => {});
  }
}

/** Two lanes, so that a verdict never waits behind a baseline. Whatever a stop interrupts stays pending. */
export function startWorker(context: Context): { close(): Promise<void> } {
  const stop = new AbortController();
  const lanes = [workLane(context, "fast", context.settings.worker.concurrency), workLane(context, "slow", 1)];
  const repeating = chores.map((chore) => repeat(context, chore, stop.signal));
  return {
    async close() {
      stop.abort();
      await Promise.all([...lanes.map((lane) => lane.close()), ...repeating]);
    },
  };
}
