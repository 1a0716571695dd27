import { setTimeout as sleep } from "node:timers/promises";
import { type IQueueBackend, type Job, Worker } from "bullmq";
import type { ErrorListener } from "../database/server.ts";
import type { Link } from "./transport.ts";

const RETRY_MS = 500;
/** How long closing waits to tell the store about the last jobs. With the store down, BullMQ would wait for ever. */
const GOODBYE_MS = 2000;

const TIMING = {
  // Together these bring a killed worker's job back within ten seconds.
  lockDuration: 5000,
  stalledInterval: 2000,
  // The platform decides when to give up on a job.
  maxStalledCount: 1_000_000,
  runRetryDelay: RETRY_MS,
};

export interface LaneWorker {
  /** Takes no new job, and waits for those in hand. */
  close(): Promise<void>;
}

/** BullMQ waits after ECONNREFUSED alone. After any other failure to fetch a job, it would try again in a tight loop. */
function pauseAfterFailedFetch(backend: IQueueBackend): void {
  const fetchJob = backend.moveToActive.bind(backend);
  backend.moveToActive = (...request) =>
    fetchJob(...request).catch(async (error: unknown) => {
      await sleep(RETRY_MS);
      throw error;
    });
}

export function startLaneWorker(
  lane: string,
  link: Link,
  concurrency: number,
  handle: (id: string) => Promise<void>,
  onError: ErrorListener,
): LaneWorker {
  const inHand = new Set<Promise<void>>();
  const stopping = new AbortController();
  const stopped = new Promise((resolve) => stopping.signal.addEventListener("abort", resolve));

  async function process(job: Job): Promise<void> {
    const work = handle(job.name);
    inHand.add(work);
    await work.finally(() => inHand.delete(work));
  }

  async function workUntilStopped(): Promise<void> {
    const worker = new Worker(lane, process, { ...link.options, ...TIMING, concurrency, autorun: false }, link.backend);
    pauseAfterFailedFetch(worker.getBackend());
    worker.on("error", onError).on("failed", (_job, error) => onError(error));
    try {
      await Promise.race([worker.waitUntilReady(), stopped]);
      if (!stopping.signal.aborted) await Promise.race([worker.run(), stopped]);
    } catch (error) {
      onError(error as Error);
    }
    const goodbye = worker.close();
    await Promise.allSettled(inHand);
    await Promise.race([goodbye, sleep(GOODBYE_MS, undefined, { ref: false })]);
    await worker.getBackend().close(true).catch(onError);
  }

  // A BullMQ worker whose first connection failed keeps that failure for good, so it is replaced.
  async function supervise(): Promise<void> {
    while (!stopping.signal.aborted) {
      await workUntilStopped();
      if (!stopping.signal.aborted) await sleep(RETRY_MS);
    }
    await link.close();
  }

  const supervising = supervise();
  return {
    close() {
      stopping.abort();
      return supervising;
    },
  };
}
