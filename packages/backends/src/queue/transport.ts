import type { BackendFactory, IQueueBackend, QueueBaseOptions } from "bullmq";

/** How one BullMQ queue or worker reaches its store. */
export interface Link {
  options: QueueBaseOptions<unknown> & { prefix?: string };
  backend: BackendFactory<IQueueBackend, unknown>;
  close(): Promise<void>;
}

/** Where BullMQ keeps its jobs: in the database, or on Redis. */
export interface Transport {
  /** Shared by the lanes. Its commands fail at once when the store is down. */
  producer: Link;
  /** A new link for one worker. */
  consumer(): Link;
}
