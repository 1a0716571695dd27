import { createHash, randomBytes, randomUUID } from "node:crypto";
import { mkdir, readdir, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { BlobMissing, BlobTooLarge, isUnavailable, openBackends, openBlobStore, readSettings } from "./index.ts";
import { freshEnvironment } from "./testing.ts";

const site = await freshEnvironment();
const settings = readSettings(site.env);
const backends = await openBackends(settings);
const { db, transaction, pool, signals, blobs, queue } = backends;
afterAll(async () => {
  await backends.close();
  await site.remove();
});

const sha256 = (bytes: Uint8Array | string): string => createHash("sha256").update(bytes).digest("hex");
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const soon = { timeout: 20_000 };
const incoming = join(settings.dataFolder, "incoming");

test("only its owner can enter the data folder", async () => {
  expect((await stat(settings.dataFolder)).mode & 0o777).toBe(0o700);
});

describe("the database", () => {
  test("keeps transactions, errors, reads and the queue apart under load", async () => {
    await pool.query("create table counter (n int); insert into counter values (0)");
    const increment = (index: number) =>
      transaction(async (tx) => {
        await tx.execute(sql`select pg_advisory_xact_lock(1)`);
        const { rows } = await tx.execute<{ n: number }>(sql`select n from counter`);
        await tx.execute(sql`update counter set n = ${Number(rows[0]?.n) + 1}`);
        if (index % 3 === 0) await tx.execute(sql`select 1 / ${0}`);
      });
    const echo = async (index: number) =>
      (await pool.query({ name: "echo", text: "select $1::int as n from counter", values: [index] })).rows[0].n;
    const [increments, echoes] = await Promise.all([
      Promise.allSettled(range(150).map(increment)),
      Promise.all(range(300).map(echo)),
      Promise.all(range(50).map((index) => queue.add("slow", [sha256(`${index}`)]))),
    ]);
    expect(increments.map(({ status }) => status === "rejected")).toEqual(range(150).map((index) => index % 3 === 0));
    expect(echoes).toEqual(range(300));
    expect((await pool.query("select n from counter")).rows).toEqual([{ n: 100 }]);
    expect(await queue.depth("slow")).toBe(50);
    await queue.wipe();
    expect(await queue.depth("slow")).toBe(0);
  });

  test("waits for the disk, even straight after the queue, which does not", async () => {
    await queue.depth("fast");
    const { rows } = await pool.query(
      "select current_setting('synchronous_commit') as a, current_setting('fsync') as b",
    );
    expect(rows).toEqual([{ a: "on", b: "on" }]);
  });

  test("lets two connections prepare different statements under one name", async () => {
    const clients = [await pool.connect(), await pool.connect()];
    for (const _round of range(2)) {
      for (const [index, client] of clients.entries()) {
        expect((await client.query({ name: "same", text: `select ${index} as n` })).rows).toEqual([{ n: index }]);
      }
    }
    for (const client of clients) client.release(true);
  });

  test("rolls back the transaction of a connection that drops", async () => {
    await pool.query("create table dropped (n int)");
    const client = await pool.connect();
    await client.query("begin; insert into dropped values (1)");
    client.release(true);
    expect((await pool.query("select * from dropped")).rows).toEqual([]);
  });

  test("carries a value of several megabytes both ways", async () => {
    const text = "ñ😀".repeat(1_000_000);
    expect(sha256((await pool.query("select $1::text as text", [text])).rows[0].text)).toBe(sha256(text));
  });

  test("does not count a mistake in a query as being unavailable", async () => {
    const error = await db.execute(sql`select * from nowhere`).catch((thrown) => thrown);
    expect([error.cause.code, isUnavailable(error)]).toEqual(["42P01", false]);
  });

  test("signals a channel's subscribers on commit, and nobody else", async () => {
    const heard: string[] = [];
    signals.subscribe("Run settled", (payload) => heard.push(payload));
    signals.subscribe("other", () => heard.push("other channel"));
    signals.subscribe("Run settled", () => heard.push("unsubscribed"))();
    await signals.settled();
    await pool.query("begin; select pg_notify('Run settled', 'rolled back'); rollback");
    await transaction((tx) => tx.execute(sql`select pg_notify('Run settled', 'committed')`));
    await expect.poll(() => heard, soon).toEqual(["committed"]);
  });
});

describe("the blob store", () => {
  test.each([0, 10, 3_000_000])("keeps %i bytes under their hash", async (size) => {
    const bytes = randomBytes(size);
    const blob = { sha256: sha256(bytes), size };
    expect(await blobs.put(Readable.from([bytes.subarray(0, 5), bytes.subarray(5)]), { maxBytes: size })).toEqual(blob);
    expect(await blobs.put(bytes)).toEqual(blob);
    expect(sha256(await blobs.read(blob.sha256))).toBe(blob.sha256);
    expect(sha256(await buffer(await blobs.open(blob.sha256)))).toBe(blob.sha256);
    expect(await Readable.from(blobs.list()).toArray()).toEqual([blob]);
    await blobs.remove(blob.sha256);
    await blobs.remove(blob.sha256);
    expect(await blobs.has(blob.sha256)).toBe(false);
    await expect(blobs.read(blob.sha256)).rejects.toThrow(BlobMissing);
    await expect(blobs.open(blob.sha256)).rejects.toThrow(BlobMissing);
  });

  test("refuses a stream as soon as it is too large, and leaves it open for the answer", async () => {
    const endless = new PassThrough();
    endless.write(Buffer.alloc(11));
    await expect(blobs.put(endless, { maxBytes: 10 })).rejects.toThrow(BlobTooLarge);
    expect(endless.destroyed).toBe(false);
    expect(await readdir(incoming)).toEqual([]);
  });

  test.each([new Error("cut"), undefined])("keeps nothing of a stream that is destroyed with %s", async (error) => {
    const broken = new PassThrough();
    broken.write("half");
    const putting = blobs.put(broken);
    broken.destroy(error);
    await expect(putting).rejects.toThrow();
    expect([await readdir(incoming), await blobs.has(sha256("half"))]).toEqual([[], false]);
  });

  test("names a blob only after `beforeKeep` has succeeded", async () => {
    const refuse = () => Promise.reject(new Error("no lease"));
    await expect(blobs.put(Buffer.from("leased"), { beforeKeep: refuse })).rejects.toThrow("no lease");
    expect(await blobs.has(sha256("leased"))).toBe(false);
    await blobs.put(Buffer.from("leased"), { beforeKeep: (blob) => blobs.remove(blob.sha256) });
    expect(await blobs.has(sha256("leased"))).toBe(true);
  });

  test("clears what a killed process left, but not another's upload in progress", async () => {
    await mkdir(incoming, { recursive: true });
    for (const name of ["old", "new"]) await writeFile(join(incoming, name), "");
    await utimes(join(incoming, "old"), 0, 0);
    await (await openBlobStore(settings)).prepare();
    expect(await readdir(incoming)).toEqual(["new"]);
  });

  test("takes only a hash as a name", async () => {
    await expect(blobs.read("../lock")).rejects.toThrow("SHA-256");
  });
});

describe("the queue", () => {
  test("holds an id once while it waits or runs, and forgets it when it ends or fails", async () => {
    const [passing, failing] = ["0".repeat(64), sha256("failing")];
    const started: string[] = [];
    let finish = () => {};
    const finishing = new Promise<void>((resolve) => {
      finish = resolve;
    });
    await queue.add("fast", [passing, failing, passing]);
    await queue.add("fast", [passing]);
    const worker = queue.work("fast", 3, async (id) => {
      started.push(id);
      await finishing;
      if (id === failing) throw new Error("failed");
    });
    await expect.poll(() => started.length, soon).toBe(2);
    await queue.add("fast", [passing, failing]);
    expect([await queue.depth("fast"), await queue.depth("slow")]).toEqual([2, 0]);
    finish();
    await expect.poll(() => queue.depth("fast"), soon).toBe(0);
    expect(started).toHaveLength(2);
    await queue.add("fast", [passing, failing]);
    await expect.poll(() => started.length, soon).toBe(4);
    await worker.close();
  });

  test("takes a job that yields only when no other waits", async () => {
    const done: string[] = [];
    const [many, urgent] = [range(12).map(() => sha256(randomUUID())), sha256(randomUUID())];
    await queue.add("fast", many, true);
    await queue.add("fast", [urgent]);
    expect(await queue.depth("fast")).toBe(13);
    const worker = queue.work("fast", 1, async (id) => void done.push(id));
    await expect.poll(() => done, soon).toEqual([urgent, ...many]);
    await worker.close();
  });

  test("goes on working after it is wiped in the middle of a job", async () => {
    const done: string[] = [];
    const [first, second] = [sha256(randomUUID()), sha256(randomUUID())];
    const worker = queue.work("slow", 1, async (id) => {
      if (id === first) await queue.wipe();
      done.push(id);
    });
    await queue.add("slow", [first]);
    await expect.poll(() => done, soon).toEqual([first]);
    await queue.add("slow", [second]);
    await expect.poll(() => done, soon).toEqual([first, second]);
    await worker.close();
  });
});
