import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { openBackends, readSettings } from "./index.ts";
import { freshEnvironment } from "./testing.ts";

const JOB = "a".repeat(64);

/** Takes a job that it never finishes, then stores blobs and commits rows, naming each once it has. */
const WRITER = `
  import { openBackends, readSettings } from ${JSON.stringify(new URL("./index.ts", import.meta.url))};
  const { pool, blobs, queue } = await openBackends(readSettings(process.env));
  await queue.add("fast", ["${JOB}"]);
  await new Promise((taken) => queue.work("fast", 1, () => new Promise(taken)));
  await pool.query("create table kept (sha256 text)");
  for (let n = 0; ; n++) {
    const { sha256 } = await blobs.put(Buffer.from(String(n)));
    await pool.query("insert into kept values ($1)", [sha256]);
    console.log(sha256);
  }`;

test("after kill -9, every commit and blob is there, and the job in hand is taken up again", async () => {
  const site = await freshEnvironment();
  onTestFinished(site.remove);
  const writer = spawn(process.execPath, ["--import=tsx", "--input-type=module", "--eval", WRITER], {
    env: site.env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(writer, "close");
  const promised: string[] = [];
  for await (const sha256 of createInterface(writer.stdout)) {
    if (promised.push(sha256) === 30) writer.kill("SIGKILL");
  }
  expect(await ended).toEqual([null, "SIGKILL"]);

  const { pool, blobs, queue, close } = await openBackends(readSettings(site.env));
  onTestFinished(close);
  const kept = (await pool.query("select sha256 from kept")).rows.map((row) => row.sha256);
  expect(kept).toEqual(expect.arrayContaining(promised));
  for (const [n, sha256] of promised.entries()) expect(Buffer.from(await blobs.read(sha256)).toString()).toBe(`${n}`);
  expect(await new Promise((taken) => queue.work("fast", 1, async (id) => taken(id)))).toBe(JOB);
});
