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

  /** By hash. An outcome is recorded while its sandbox computes the next. */
  const recording = new Map<string, Promise<void>>();
  // The row stays pending, and the sweep brings it back.
  const leaveForLater = (hash: string) => (err: unknown) =>
    context.log.warn({ err, hash }, "A derivation will be tried again");

  async function derive(hash: string, sandbox: Sandbox): Promise<void> {
    if (recording.has(hash)) return;
    const row = await pendingDerivation(context, hash);
    if (row?.lane !== lane) return;
    if (row.alone) sandbox.discard();
    const ending = await sandbox.run(await orderFor(context, row), (progress) => {
      recordProgress(context, hash, progress).catch((err: unknown) =>
        context.log.warn({ err }, "Progress was not recorded"),
      );
    });
    if (ending.status === "interrupted") return;
    if (ending.status !== "done")
      context.log.error({ derivation: row.name, hash, status: ending.status }, "A derivation did not finish");
    while (recording.size >= concurrency) await Promise.race(recording.values());
    const recorded = finishDerivation(context, row, ending).catch(leaveForLater(hash));
    recording.set(
      hash,
      recorded.finally(() => recording.delete(hash)),
    );
  }

  const worker = context.queue.work(lane, concurrency, async (hash) => {
    // The one used last has the board's files in memory.
    const sandbox = idle.pop();
    if (!sandbox) return;
    clearTimeout(idleTimer);
    await derive(hash, sandbox).catch(leaveForLater(hash));
    idle.push(sandbox);
    if (lane === "slow") idleTimer = setTimeout(() => sandbox.discard(), SLOW_IDLE_MS).unref();
  });

  return {
    async close() {
      const closing = worker.close();
      for (const sandbox of sandboxes) sandbox.close();
      await closing;
      await Promise.all(recording.values());
    },
  };
}
