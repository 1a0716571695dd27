export { removeAbandoned } from "./blobs/incoming.ts";
export {
  BlobDamaged,
  BlobMissing,
  type BlobStore,
  BlobTooLarge,
  openBlobStore,
  type PutOptions,
  type StoredBlob,
} from "./blobs/index.ts";
export { type Migration, migrations } from "./database/migrate.ts";
export type { Signals } from "./database/signals.ts";
export type { Queries } from "./database/transactions.ts";
export { makePrivateFolder, openScratchFile, writeDurably } from "./disk.ts";
export { installedPath } from "./installed-path.ts";
export type { Mail, Mailer } from "./mailer.ts";
export { type Backends, openBackends } from "./open-backends.ts";
export type { LaneWorker } from "./queue/lane-worker.ts";
export type { JobQueue, Lane } from "./queue/queue.ts";
export { readSettings, type Settings, WrongSettings } from "./settings.ts";
export { isUnavailable } from "./unavailable.ts";
