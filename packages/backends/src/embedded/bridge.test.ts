import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MessageChannel } from "node:worker_threads";
import pg from "pg";
import { afterAll, afterEach, expect, test } from "vitest";
import { boot } from "./boot.ts";
import { Bridge, sessionOf } from "./bridge.ts";
import { PortSocket } from "./port-socket.ts";
import { upkeep } from "./upkeep.ts";

const folder = await mkdtemp(join(tmpdir(), "goldrun-bridge-"));
const database = await boot(join(folder, "database"), (line) => expect.fail(line));
const bridge = new Bridge(sessionOf(database), 200);
const clients: pg.Client[] = [];

async function connect(): Promise<pg.Client> {
  const { port1, port2 } = new MessageChannel();
  bridge.accept(port2);
  const client = new pg.Client({ stream: () => new PortSocket(port1), user: "postgres" });
  clients.push(client.on("error", () => {}));
  await client.connect();
  return client;
}

afterEach(() => Promise.all(clients.splice(0).map((client) => client.end())));
afterAll(async () => {
  await bridge.ask("select 1");
  await database.close();
  await rm(folder, { recursive: true });
});

test("a transaction that idles while another connection waits is rolled back", async () => {
  const [idler, waiter] = [await connect(), await connect()];
  await idler.query("begin; create table never ()");
  expect((await waiter.query("select to_regclass('never') as name")).rows).toEqual([{ name: null }]);
  await expect(idler.query("commit")).rejects.toThrow();
});

test("COPY FROM STDIN is refused, and the session goes on", async () => {
  const client = await connect();
  await client.query("create table copied (n int)");
  await expect(client.query("copy copied from stdin")).rejects.toMatchObject({ code: "0A000" });
  expect((await client.query("select 1 as n")).rows).toEqual([{ n: 1 }]);
});

test("one connection's UNLISTEN leaves the others listening", async () => {
  const [staying, leaving] = [await connect(), await connect()];
  const heard: string[] = [];
  staying.on("notification", () => heard.push("staying"));
  leaving.on("notification", () => heard.push("leaving"));
  await staying.query("-- a comment\nLISTEN News");
  await leaving.query("listen news");
  await leaving.query("unlisten *");
  await leaving.query("notify news");
  await Promise.all([staying.query("select 1"), leaving.query("select 1")]);
  expect(heard).toEqual(["staying"]);
});

test("a connection's prepared statements go when it does", async () => {
  const client = await connect();
  await client.query({ name: "mine", text: "select 1" });
  expect(await bridge.ask("select name from pg_prepared_statements")).toHaveLength(1);
  await client.end();
  await expect.poll(() => bridge.ask("select name from pg_prepared_statements")).toEqual([]);
});

test("upkeep vacuums and analyses a table that changed, and makes a checkpoint", async () => {
  const checkpoint = () => bridge.ask("select redo_lsn from pg_control_checkpoint()");
  const before = await checkpoint();
  await bridge.ask('create table "Busy" as select generate_series(1, 30000) as n');
  await bridge.ask('delete from "Busy" where n > 10');
  await upkeep(bridge);
  expect(await bridge.ask("select reltuples || ' in ' || relpages from pg_class where relname = 'Busy'")).toEqual([
    "10 in 1",
  ]);
  expect(await checkpoint()).not.toEqual(before);
});
