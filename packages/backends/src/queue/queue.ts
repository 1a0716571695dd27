import { Queue } from "bullmq";
import type { DatabaseServer, ErrorListener } from "../database/server.ts";
import type { Settings } from "../settings.ts";
import { Unavailable } from "../unavailable.ts";
import { inDatabase } from "./in-database.ts";
import { type LaneWorker, startLaneWorker } from "./lane-worker.ts";

export type Lane = "fast" | "slow";

/** Carries ids to workers. It is no record: an id may be lost, or handled twice. */
export interface JobQueue {
  /**
   * Does nothing for an id that is waiting or being handled. Fails at once when the queue's store is down. A job that
   * `yields` is taken only while no other waits.
   */
  add(lane: Lane, ids: string[], yields?: boolean): Promise<void>;
  /** A job is forgotten when `handle` returns or throws, so its id can be added again. */
  work(lane: Lane, concurrency: number, handle: (id: string) => Promise<void>): LaneWorker;
  /** How many jobs are waiting or being handled. */
  depth(lane: Lane): Promise<number>;
  wipe(): Promise<void>;
}

/** Keeps each command short, so that others get their turn while a long backlog is queued. */
const IDS_AT_ONCE = 500;
const FEW_IDS = 10;

export async function openQueue(
  settings: Settings,
  server: DatabaseServer,
  onError: ErrorListener,
): Promise<JobQueue & { close(): Promise<void> }> {
  const { producer, consumer } = settings.redisUrl
    ? await (await import("./on-redis.ts")).onRedis(settings.redisUrl, settings.redisPrefix, onError)
    : await inDatabase(server, onError);
  const options = {
    ...producer.options,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    streams: { events: { maxLen: 100 } },
  };
  const lanes = {
    fast: new Queue("fast", options, producer.backend).on("error", onError),
    slow: new Queue("slow", options, producer.backend).on("error", onError),
  };
  const workers = new Set<LaneWorker>();

  async function close(): Promise<void> {
    await Promise.all([...workers].map((worker) => worker.close()));
    await Promise.all(Object.values(lanes).map((queue) => queue.close()));
    await producer.close();
  }

  async function reaching<T>(command: Promise<T>): Promise<T> {
    try {
      return await command;
    } catch (cause) {
      throw new Unavailable("The queue cannot be reached.", { cause });
    }
  }

  // A queue on the database that fails to get ready never tries again, so that must stop the start.
  await Promise.all(Object.values(lanes).map((queue) => queue.waitUntilReady())).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    async add(lane, ids, yields = false) {
      // BullMQ refuses a job id that is all digits, as a hash may be.
      const jobs = [...new Set(ids)].map((id) => ({
        name: id,
        data: {},
        opts: { jobId: `job-${id}`, priority: yields ? 1 : 0 },
      }));
      // On a database BullMQ's bulk insert makes a temporary table, which costs as much as many single ones.
      if (jobs.length < FEW_IDS) {
        for (const { name, data, opts } of jobs) await reaching(lanes[lane].add(name, data, opts));
        return;
      }
      for (let start = 0; start < jobs.length; start += IDS_AT_ONCE) {
        await reaching(lanes[lane].addBulk(jobs.slice(start, start + IDS_AT_ONCE)));
      }
    },
    work(lane, concurrency, handle) {
      const worker = startLaneWorker(lane, consumer(), concurrency, handle, onError);
      workers.add(worker);
      return worker;
    },
    depth: (lane) => reaching(lanes[lane].getJobCountByTypes("waiting", "prioritized", "active")),
    async wipe() {
      for (const queue of Object.values(lanes)) await reaching(queue.obliterate({ force: true }));
    },
    close,
  };
}
