export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The most that a caller's `wait` can hold an answer back. */
export const LONGEST_WAIT_SECONDS = 300;
