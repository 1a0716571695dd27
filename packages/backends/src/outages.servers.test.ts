import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { Readable } from "node:stream";
import { sql } from "drizzle-orm";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startServers } from "../../../test/servers.ts";
import { openPool } from "./database/pool.ts";
import { realServer } from "./database/server.ts";
import { cutWhenSilent } from "./database/silence.ts";
import { type Backends, isUnavailable, type JobQueue, openBackends, readSettings } from "./index.ts";
import { freshEnvironment } from "./testing.ts";

// Servers of its own, since it kills them. Removing them removes its sites' data too.
const servers = await startServers();
afterAll(servers.stop);
const soon = { timeout: 30_000, interval: 200 };

async function open(changes: Record<string, string> = {}): Promise<Backends> {
  const site = await freshEnvironment("servers", servers.addresses);
  onTestFinished(site.remove);
  const backends = await openBackends(readSettings({ ...site.env, ...changes }));
  onTestFinished(backends.close);
  return backends;
}

const failsAsUnavailable = (attempt: Promise<unknown>) => expect(attempt).rejects.toSatisfy(isUnavailable);

/** Starts a worker, and returns a check that it handles a new job, which is added again as the platform's sweep would. */
function worker(queue: JobQueue, lane: "fast" | "slow"): () => Promise<void> {
  const handled = new Set<string>();
  queue.work(lane, 2, async (id) => void handled.add(id));
  return async () => {
    const id = randomBytes(32).toString("hex");
    await expect.poll(() => queue.add(lane, [id]).then(() => handled.has(id)), soon).toBe(true);
  };
}

test("with PostgreSQL killed, queries fail as unavailable; when it is back, all recovers", async () => {
  const { db, transaction, pool, queue, signals } = await open({ REDIS_URL: "" });
  const heard: string[] = [];
  signals.subscribe("news", (payload) => heard.push(payload));
  const startedBefore = worker(queue, "fast");
  await startedBefore();

  await failsAsUnavailable(
    transaction(async (tx) => {
      await servers.postgres.kill();
      await tx.execute(sql`select 1`);
    }),
  );
  await failsAsUnavailable(db.execute(sql`select 1`));
  await failsAsUnavailable(queue.add("fast", ["a".repeat(64)]));
  const startedDuring = worker(queue, "slow");

  await servers.postgres.start();
  await Promise.all([startedBefore(), startedDuring()]);
  await expect.poll(() => pool.query("notify news, 'back'").then(() => heard), soon).toContain("back");
});

test("a long query is left alone, but one to a server that has gone silent fails as unavailable", async () => {
  const url = new URL(servers.addresses.DATABASE_URL);
  const [port, sockets] = [Number(url.port), [] as Socket[]];
  let silent = false;
  const relay = createServer((near) => {
    const far = connect(port, url.hostname);
    sockets.push(near, far);
    near.on("data", (bytes) => silent || far.write(bytes)).on("error", () => {});
    far.pipe(near);
  });
  await once(relay.listen(0, url.hostname), "listening");
  url.port = String((relay.address() as AddressInfo).port);
  const config = realServer(url.href).connection();
  const pool = openPool(config, 1, () => {});
  cutWhenSilent(pool, config);
  onTestFinished(async () => {
    await pool.end();
    for (const socket of sockets) socket.destroy();
    relay.close();
  });

  expect((await pool.query("select pg_sleep(4)")).rowCount).toBe(1);
  silent = true;
  await failsAsUnavailable(pool.query("select 1"));
  await failsAsUnavailable(pool.query("select 1"));
});

test("a connection that dies just before `begin` does not keep its place in the pool", async () => {
  const { transaction, pool } = await open();
  pool.once("acquire", (client) => client.connection.stream.destroy());
  await failsAsUnavailable(transaction(async () => {}));
  expect(pool.totalCount).toBe(pool.idleCount);
});

test("with Redis killed, adding fails, and a site still starts and stops; when it is back, workers recover", async () => {
  const before = await open();
  const startedBefore = worker(before.queue, "fast");
  await startedBefore();
  const leaving = await open();
  await worker(leaving.queue, "fast")();

  await servers.redis.kill();
  await failsAsUnavailable(before.queue.add("fast", ["a".repeat(64)]));
  const during = await open();
  await failsAsUnavailable(during.queue.add("fast", ["a".repeat(64)]));
  const startedDuring = worker(during.queue, "fast");
  worker(leaving.queue, "slow");
  await leaving.close();

  await servers.redis.start();
  await Promise.all([startedBefore(), startedDuring()]);
});

test("with the store killed, blobs fail as unavailable and a site still starts; none is lost", async () => {
  const { blobs } = await open();
  const bytes = randomBytes(2_000_000);
  const { sha256 } = await blobs.put(bytes);

  await servers.s3.kill();
  await failsAsUnavailable(blobs.put(Buffer.from("small")));
  await failsAsUnavailable(blobs.put(bytes));
  await failsAsUnavailable(blobs.read(sha256));
  await failsAsUnavailable(blobs.has(sha256));
  const during = await open();

  await servers.s3.start();
  expect(bytes.equals(await blobs.read(sha256))).toBe(true);
  expect(await during.blobs.put(bytes)).toMatchObject({ sha256 });
});

test("a bucket is listed past its first page", async () => {
  const { blobs } = await open();
  await Readable.from(Array(1010).keys())
    .map((n) => blobs.put(Buffer.from(`${n}`)), { concurrency: 8 })
    .toArray();
  expect(await Readable.from(blobs.list()).toArray()).toHaveLength(1010);
});

test("keys that the store refuses stop the start, by name", async () => {
  await expect(open({ AWS_SECRET_ACCESS_KEY: "wrong" })).rejects.toThrow("AWS_SECRET_ACCESS_KEY");
});
