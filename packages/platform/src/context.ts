import type { Backends, Settings } from "@goldrun/backends";

/** The part of a pino logger that the platform uses. Never give it a secret or anything read from gold. */
export interface Log {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}

/** Built once at start and passed in. */
export interface Context extends Backends {
  settings: Settings;
  clock: () => Date;
  log: Log;
  /** Aborted when the process is asked to stop, so that long waits answer with what they have. */
  stopping: AbortSignal;
}

export type { Queries } from "@goldrun/backends";

export function isReady({ pool, stopping }: Context): Promise<boolean> {
  return pool.query("select 1").then(
    () => !stopping.aborted,
    () => false,
  );
}
