import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isUnavailable, openBackends, readSettings } from "../index.ts";
import { freshEnvironment } from "../testing.ts";

test("a first start that was cut short begins again, and a session that dies is replaced with nothing lost", async () => {
  const site = await freshEnvironment("embedded");
  onTestFinished(site.remove);
  const settings = readSettings(site.env);
  const folder = join(settings.dataFolder, "database");
  await mkdir(folder);
  await writeFile(join(folder, "PG_VERSION"), "half");
  await writeFile(`${folder}.unfinished`, "");

  const errors: Error[] = [];
  const { pool, close } = await openBackends(settings, { onError: (error) => errors.push(error) });
  onTestFinished(close);
  expect(existsSync(`${folder}.unfinished`)).toBe(false);

  await pool.query("create table kept as select 1 as n");
  // Postgres takes a message that it does not know as the end of the session.
  const client = await pool.connect();
  client.connection.stream.write(Buffer.from("?\0\0\0\x04"));
  await expect(client.query("select 1")).rejects.toSatisfy(isUnavailable);
  client.release();
  const kept = async () => (await pool.query("select n from kept")).rows;
  await expect.poll(kept, { timeout: 20_000 }).toEqual([{ n: 1 }]);
  expect(errors.filter((error) => "client" in error)).toEqual([]);
  expect(errors.map(String)).toContainEqual(expect.stringContaining("stopped: FATAL"));

  await expect(pool.query("select $1::jsonb", ["[".repeat(1_000_000)])).rejects.toSatisfy(isUnavailable);
  await expect.poll(kept, { timeout: 20_000 }).toEqual([{ n: 1 }]);
  expect(errors.map(String)).toContainEqual(expect.stringContaining("stopped: RangeError"));
});
