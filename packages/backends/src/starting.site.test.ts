import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { migrate } from "./database/migrate.ts";
import { openBackends, readSettings, type Settings } from "./index.ts";
import { freshEnvironment } from "./testing.ts";

async function freshSettings(): Promise<Settings> {
  const site = await freshEnvironment();
  onTestFinished(site.remove);
  return readSettings(site.env);
}

async function writeMigrations(folder: string, statements: string[]): Promise<void> {
  await mkdir(join(folder, "meta"), { recursive: true });
  const entries = statements.map((_, index) => ({ tag: `step${index}`, when: index + 1, breakpoints: true }));
  await writeFile(join(folder, "meta/_journal.json"), JSON.stringify({ entries }));
  for (const [index, statement] of statements.entries()) await writeFile(join(folder, `step${index}.sql`), statement);
}

test("migrations run once and all or none, and a database that has unknown ones is refused", async () => {
  const settings = await freshSettings();
  const { pool, close } = await openBackends(settings);
  const folder = join(settings.dataFolder, "migrations");
  const steps = ["create table once (n int)", "insert into once values (1)"];
  await pool.query("drop schema if exists drizzle cascade");

  await writeMigrations(folder, [...steps, "not sql"]);
  await expect(migrate(pool, folder)).rejects.toThrow("not sql");
  await writeMigrations(folder, steps);
  await Promise.all([migrate(pool, folder), migrate(pool, folder), migrate(pool, folder)]);
  expect((await pool.query("select n from once")).rows).toEqual([{ n: 1 }]);
  expect(
    (await pool.query("select 1 from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()")).rowCount,
  ).toBe(0);

  await close();
  await expect(openBackends(settings)).rejects.toThrow("newer version");
});

test("two that start together share real servers, but only one gets an embedded database", async () => {
  const settings = await freshSettings();
  const starts = await Promise.allSettled([openBackends(settings), openBackends(settings)]);
  for (const start of starts) if (start.status === "fulfilled") await start.value.close();
  const refusals = starts.flatMap((start) => (start.status === "rejected" ? [start.reason.message] : []));
  expect(refusals).toEqual(settings.databaseUrl ? [] : [expect.stringContaining("Another goldrun process")]);
});
