import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { MessageChannel, Worker } from "node:worker_threads";
import { type DatabaseServer, type ErrorListener, startupOptions } from "../database/server.ts";
import { installedPath } from "../installed-path.ts";
import { Unavailable } from "../unavailable.ts";
import { lockFolder } from "./folder-lock.ts";
import { PortSocket } from "./port-socket.ts";
import type { FromThread, ToThread } from "./thread.ts";

interface Thread {
  worker: Worker;
  ready: Promise<void>;
  /** Resolves when the thread has ended: with the reason, unless it was told to stop. */
  ended: Promise<Error | undefined>;
}

function startThread(folder: string, onError: ErrorListener): Thread {
  // By default V8 optimises much of Postgres that runs only at start, which takes more time than the start itself.
  setFlagsFromString("--wasm-tiering-budget=100000000");
  const worker = new Worker(installedPath("dist/database-thread.js"), { workerData: folder, execArgv: [] });
  let reason = "";
  worker.on("error", (error) => {
    reason = error.message;
  });
  worker.on("message", (news: FromThread) => {
    if ("fatal" in news) reason = news.fatal;
    if ("warning" in news) onError(new Error(`The embedded database's upkeep failed: ${news.warning}`));
  });
  const ended = new Promise<Error | undefined>((resolve) => {
    worker.on("exit", (code) =>
      resolve(code === 0 ? undefined : new Unavailable(`The embedded database in ${folder} stopped: ${reason}`)),
    );
  });
  const ready = new Promise<void>((resolve, reject) => {
    worker.on("message", (news: FromThread) => "ready" in news && resolve());
    void ended.then(reject);
  });
  return { worker, ready, ended };
}

/** Runs PGlite in a thread. If the thread dies, its connections drop and the next one starts it again. */
export async function embeddedServer(dataFolder: string, onError: ErrorListener): Promise<DatabaseServer> {
  const unlock = lockFolder(dataFolder);
  let thread: Thread | undefined;
  let closed = false;

  function running(): Thread {
    if (thread) return thread;
    thread = startThread(join(dataFolder, "database"), onError);
    thread.ready.catch(() => {});
    void thread.ended.then((error) => {
      thread = undefined;
      if (error) onError(error);
    });
    return thread;
  }

  function connect(): PortSocket {
    const { port1, port2 } = new MessageChannel();
    // Once the folder is unlocked, nothing may start the database again.
    if (closed) port2.close();
    else running().worker.postMessage({ connect: port2 } satisfies ToThread, [port2]);
    return new PortSocket(port1);
  }

  async function close(): Promise<void> {
    closed = true;
    thread?.worker.postMessage({ stop: true } satisfies ToThread);
    await thread?.ended;
    unlock();
  }

  await running().ready.catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    // Every field that `pg` would otherwise take from a PG* variable is given.
    connection: (parameters = {}) => ({
      stream: connect,
      user: "postgres",
      ssl: false,
      options: startupOptions({ search_path: "public", ...parameters }),
    }),
    close,
  };
}
