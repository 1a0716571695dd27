// The entry point of the thread that runs PGlite.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { boot } from "./boot.ts";
import { Bridge, sessionOf } from "./bridge.ts";
import { keepUp } from "./upkeep.ts";

export type ToThread = { connect: MessagePort } | { stop: true };
export type FromThread = { ready: true } | { warning: string } | { fatal: string };

const tell = (news: FromThread): void => parentPort?.postMessage(news);

// PGlite would carry on after a panic, such as a full disk. A new thread recovers from the log instead.
const database = await boot(workerData, (line) => {
  tell({ fatal: line });
  process.exit(1);
});

const bridge = new Bridge(sessionOf(database));
const stopUpkeep = keepUp(bridge, (error) => tell({ warning: error.message }));

parentPort?.on("message", async (order: ToThread) => {
  if ("connect" in order) return bridge.accept(order.connect);
  stopUpkeep();
  await database.close();
  process.exit(0);
});
tell({ ready: true });
