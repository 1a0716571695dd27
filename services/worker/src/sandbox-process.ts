import { Worker } from "node:worker_threads";
import { isUnavailable, openBlobStore, type Settings } from "@goldrun/backends/blobs";
import { compute, type Order, type Product, type Progress } from "@goldrun/platform/compute";
import type { Watch } from "./sandbox-watchdog.ts";

// The process in which derivations run. It has the blob store, and no way to the database.

export interface Request {
  settings: Settings;
  order: Order;
}

export type Reply = { progress: Progress } | { product: Product } | { error: string; unavailable: boolean };

const PROGRESS_EVERY_MS = 1000;

/** What the process takes before its first job does not count against the cap. */
const watch: Watch = { mostBytes: process.memoryUsage.rss() + Number(process.argv[2]) * 1e6, parent: process.ppid };
new Worker(new URL("sandbox-watchdog.js", import.meta.url), { workerData: watch, execArgv: [] }).unref();

const reply = (message: Reply): void => void process.send?.(message);
let store: ReturnType<typeof openBlobStore> | undefined;

process.on("message", async ({ settings, order }: Request) => {
  let reportedAt = -PROGRESS_EVERY_MS;
  const report = (progress: Progress): void => {
    if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    reply({ progress });
  };
  try {
    store ??= openBlobStore(settings);
    const blobs = await store;
    reply({ product: await compute(order, (sha256) => blobs.read(sha256), report) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error), unavailable: isUnavailable(error) });
  }
});
process.on("disconnect", () => process.exit());
// Ctrl-C and service managers signal the whole group. The worker decides when this process ends.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
