import { type Context, finishDerivation, orderFor, pendingDerivation, recordProgress } from "@goldrun/platform";
import { Sandbox } from "./sandbox.ts";

/** The slow lane's process can hold a trained model's worth of memory, and is rarely needed. */
const SLOW_IDLE_MS = 10_000;

/** Takes one lane's hashes from the queue, and computes each in a sandbox. */
export function workLane(context: Context, lane: "fast" | "slow", concurrency: number): { close(): Promise<void> } {
  const sandboxes = Array.from({ length: concurrency }, () => new Sandbox(context.settings, lane));
  const idle = [...sandboxes];
  let idleTimer: NodeJS.Timeout | undefined;
  if (lane === "fast") idle.at(-1)?.warm();

  async function derive(hash: string, sandbox: Sandbox): Promise<void> {
    const row = await pendingDerivation(context, hash);
    if (row?.lane !== lane) return;
    if (row.alone) sandbox.discard();
    const ending = await sandbox.run(await orderFor(context, row), (progress) => {
      recordProgress(context, hash, progress).catch((err: unknown) =>
        context.log.warn({ err }, "Progress was not recorded"),
      );
    });
    // An interrupted one stays pending, and the sweep brings it back.
    if (ending.status === "interrupted") return;
    if (ending.status !== "done")
      context.log.error({ derivation: row.name, hash, status: ending.status }, "A derivation did not finish");
    await finishDerivation(context, row, ending);
  }

  const worker = context.queue.work(lane, concurrency, async (hash) => {
    // The one used last has the board's files in memory.
    const sandbox = idle.pop();
    if (!sandbox) return;
    clearTimeout(idleTimer);
    try {
      await derive(hash, sandbox);
    } catch (err) {
      context.log.warn({ err, hash }, "A derivation will be tried again");
    } finally {
      idle.push(sandbox);
      if (lane === "slow") idleTimer = setTimeout(() => sandbox.discard(), SLOW_IDLE_MS).unref();
    }
  });

  return {
    async close() {
      const closing = worker.close();
      for (const sandbox of sandboxes) sandbox.close();
      await closing;
    },
  };
}
