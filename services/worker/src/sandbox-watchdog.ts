import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";

// A thread of the sandbox's process, since a derivation never yields the main one.

export interface Watch {
  mostBytes: number;
  parent: number;
}

const { mostBytes, parent } = workerData as Watch;

setInterval(() => {
  // V8's own cap counts neither buffers nor typed arrays.
  const overCap = process.memoryUsage.rss() > mostBytes;
  if (overCap) writeSync(2, "out of memory\n");
  // With its worker killed, nobody would take its answer or hold it to its time.
  if (overCap || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, 100);
