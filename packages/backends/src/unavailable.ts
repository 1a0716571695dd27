/** A back end is down, and its driver's error does not say so in a way that `isUnavailable` could tell. */
export class Unavailable extends Error {
  override name = "Unavailable";
}

const SYSTEM_CODES =
  /^(ECONNREFUSED|ECONNRESET|ECONNABORTED|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ENOSPC|EDQUOT|EROFS|EIO)$/;
/** Lost connection; disk full or too many clients; shutting down or starting up; an I/O error. */
const POSTGRES_CODES = /^(0800.|53...|57P0.|58030)$/;
/** `pg` gives these no code. */
const PG_MESSAGES =
  /^(Connection terminated|timeout expired|timeout exceeded when trying to connect|Client (has encountered a connection error|was closed) and is not queryable)/;

/** Whether the database, the queue or the store is down or the disk is full, so that trying again later may work. */
export function isUnavailable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code, $metadata } = error as { code?: unknown; $metadata?: { httpStatusCode?: number } };
  const storeStatus = $metadata?.httpStatusCode ?? 0;
  return (
    error instanceof Unavailable ||
    SYSTEM_CODES.test(String(code)) ||
    POSTGRES_CODES.test(String(code)) ||
    PG_MESSAGES.test(error.message) ||
    ($metadata !== undefined && (storeStatus >= 500 || storeStatus === 429 || error.name === "TimeoutError")) ||
    isUnavailable(error.cause)
  );
}
