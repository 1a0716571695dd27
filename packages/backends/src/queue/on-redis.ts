import { once } from "node:events";
import { createRedisBackend } from "bullmq";
import { Redis, type RedisOptions } from "ioredis";
import type { ErrorListener } from "../database/server.ts";
import { WrongSettings } from "../settings.ts";
import type { Link, Transport } from "./transport.ts";

const TIMEOUT_MS = 2000;

export async function onRedis(url: string, prefix: string, onError: ErrorListener): Promise<Transport> {
  function link(options: RedisOptions): Link & { options: { connection: Redis } } {
    const connection = new Redis(url, { connectTimeout: TIMEOUT_MS, retryStrategy: () => 500, ...options });
    connection.on("error", onError);
    return {
      options: { connection, prefix },
      backend: createRedisBackend as Link["backend"],
      close: async () => connection.disconnect(),
    };
  }

  // Without each of these, a command waits until Redis is back.
  const producer = link({ enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: TIMEOUT_MS });
  Object.assign(producer.options, { skipWaitingForReady: true, skipVersionCheck: true });

  // A site starts with Redis down, but not with a password that Redis refuses.
  await once(producer.options.connection, "ready").catch(async (error: Error) => {
    if (!/^(WRONGPASS|NOAUTH)/.test(error.message)) return;
    await producer.close();
    throw new WrongSettings(`REDIS_URL was refused by the server: ${error.message}`);
  });
  return { producer, consumer: () => link({ maxRetriesPerRequest: null }) };
}
