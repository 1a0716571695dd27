import { createPostgresBackend, runMigrations } from "bullmq";
import { openPool } from "../database/pool.ts";
import type { DatabaseServer, ErrorListener } from "../database/server.ts";
import type { Link, Transport } from "./transport.ts";

export async function inDatabase(server: DatabaseServer, onError: ErrorListener): Promise<Transport> {
  // A lost job is queued again from the platform's tables, so the queue's commits need not wait for the disk.
  const config = server.connection({ search_path: "bullmq", synchronous_commit: "off" });

  function link(): Link & { options: { connection: ReturnType<typeof openPool> } } {
    // A worker keeps one of these to listen on.
    const pool = openPool(config, 3, onError);
    return {
      options: { connection: pool },
      backend: createPostgresBackend as Link["backend"],
      close: () => pool.end(),
    };
  }

  const producer = link();
  try {
    const client = await producer.options.connection.connect();
    await runMigrations(client).finally(() => client.release());
  } catch (error) {
    await producer.close();
    throw error;
  }
  return { producer, consumer: link };
}
