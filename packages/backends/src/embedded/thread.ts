// The entry point of the thread that runs PGlite.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { boot } from "./boot.ts";
import { Bridge } from "./bridge.ts";
import { joined } from "./protocol.ts";
import { keepUp } from "./upkeep.ts";

export type ToThread = { connect: MessagePort } | { stop: true };
export type FromThread = { ready: true } | { fatal: string };

const tell = (news: FromThread): void => parentPort?.postMessage(news);

// PGlite would carry on after a panic, such as a full disk. A new thread recovers from the log instead.
const database = await boot(workerData, (line) => {
  tell({ fatal: line });
  process.exit(1);
});

const bridge = new Bridge((messages) => {
  const chunks: Uint8Array[] = [];
  // All of its work is done before it returns its promise. Each chunk is a view of memory that will be reused.
  void database.execProtocolRawStream(messages, { syncToFs: false, onRawData: (chunk) => chunks.push(chunk.slice()) });
  return joined(chunks);
});
const stopUpkeep = keepUp(bridge);

parentPort?.on("message", async (order: ToThread) => {
  if ("connect" in order) return bridge.accept(order.connect);
  stopUpkeep();
  await database.close();
  process.exit(0);
});
tell({ ready: true });
