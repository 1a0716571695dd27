import pLimit, { type LimitFunction } from "p-limit";
import { networkOf } from "../calls/rate-limit.ts";
import { Refusal } from "../calls/refusal.ts";

/** Half of libuv's four threads. The others stay free for writing uploads to disk. */
const AT_ONCE = 2;
const MOST_WAITING = 300;

const threads = pLimit(AT_ONCE);
const lines = new Map<string, { enter: LimitFunction; length: number }>();

/** Each network address waits in a line of its own, so that a crowd from one holds up nobody else for long. */
export async function inTurn<Result>(address: string, hash: () => Promise<Result>): Promise<Result> {
  const network = networkOf(address);
  const line = lines.get(network) ?? { enter: pLimit(AT_ONCE), length: 0 };
  if (line.length >= MOST_WAITING || threads.pendingCount >= MOST_WAITING) {
    throw new Refusal(503, "busy", "Too many people are signing in at once. Try again shortly.", { retryAfter: 10 });
  }
  lines.set(network, line);
  line.length++;
  try {
    return await line.enter(() => threads(hash));
  } finally {
    if (--line.length === 0) lines.delete(network);
  }
}
