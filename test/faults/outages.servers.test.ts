import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { openBackends, readSettings } from "@goldrun/backends";
import { freshEnvironment } from "@goldrun/backends/testing";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startServers } from "../servers.ts";
import { type Client, ok, refusal } from "../site/client.ts";
import { ADMINISTRATOR, goldrun, type Served, spawnServe } from "../site/command.ts";
import { FILES, inventedTask, runFinding } from "../site/invented-task.ts";
import { beginUpload, formOf } from "../site/raw-upload.ts";

// Servers of its own, since it kills them.
const servers = await startServers();
afterAll(servers.stop);
const RUNS = "/tasks/outages/subtasks/ner/runs";

async function campaign(size: "embedded" | "servers", flags: string[] = [], more: Record<string, string> = {}) {
  const fresh = await freshEnvironment(size, servers.addresses);
  onTestFinished(fresh.remove);
  const env = { ...fresh.env, ...more };
  async function serve(...args: string[]): Promise<Served> {
    const served = await spawnServe(env, args);
    onTestFinished(async () => void (await served.stop("SIGKILL")));
    return served;
  }
  let site = await serve();
  const organizer = await site.administrator();
  ok(await organizer.push(inventedTask("outages"), FILES));
  ok(await organizer.post("/tasks/outages/phases/test/open"));
  const team = await site.team("outages", "steady");
  const again = (...args: string[]) => serve("--port", new URL(team.url).port, ...args);
  if (flags.length > 0) site = await site.stop().then(() => again(...flags));
  return { env, site, organizer, team, again };
}

const statusesOf = async (team: Client) => ok(await team.get(RUNS)).runs.map((run: { status: string }) => run.status);

describe.each(["embedded", "servers"] as const)("%s", (size) => {
  test("a run survives `kill -9` just after its 201 and a wiped queue, and is scored", async () => {
    const { env, site, team, again } = await campaign(size, ["--no-worker"]);
    const { id } = ok(await team.upload(RUNS, runFinding(3)));
    await site.stop("SIGKILL");
    const backends = await openBackends(readSettings(env));
    await backends.queue.wipe().finally(backends.close);
    await again();
    expect(ok(await team.get(`/runs/${id}?wait=60`)).status).toBe("accepted");
  });

  test("SIGTERM finishes an upload in flight, and waits neither for `wait` nor for idle connections", async () => {
    const { site, team, again } = await campaign(size, ["--no-worker"]);
    const waiting = team.upload(`${RUNS}?wait=300`, runFinding(1));
    await expect.poll(() => statusesOf(team), { timeout: 30_000 }).toEqual(["queued"]);
    const silent = connect(Number(new URL(site.url).port), "127.0.0.1").on("error", () => {});
    const form = formOf(runFinding(2));
    const upload = beginUpload(team, RUNS, form.length);
    await upload.send(form.subarray(0, -40));
    await sleep(500);

    const stopped = site.stop();
    await once(silent.resume(), "close");
    expect(ok(await waiting).status).toBe("queued");
    await upload.send(form.subarray(-40));
    expect(await upload.status).toBe(201);
    // A connection that is left open would hold it for a minute.
    expect(await Promise.race([stopped, sleep(30_000, "still running", { ref: false })])).toMatchObject({ status: 0 });
    await again();
    await expect.poll(() => statusesOf(team), { timeout: 60_000 }).toEqual(["accepted", "accepted"]);
  });
});

test("a second process on one data folder is refused, and so is a database from a newer version", async () => {
  const { env, site } = await campaign("embedded");
  const serve = () => goldrun(["serve", "--port", "0"], { env });
  expect(await serve()).toMatchObject({ status: 2, stderr: expect.stringContaining("Another goldrun process") });
  await site.stop();
  const { pool, close } = await openBackends(readSettings(env));
  await pool.query("insert into drizzle.__drizzle_migrations (hash, created_at) values ('', 9e15)").finally(close);
  expect(await serve()).toMatchObject({ status: 2, stderr: expect.stringContaining("newer version") });
});

test("an outage costs no slot and no run, and no log or answer holds a secret or gold", {
  timeout: 300_000,
}, async () => {
  const { site, organizer, team } = await campaign("servers", [], { GOLDRUN_LOG_LEVEL: "trace" });
  const answers: string[] = [];
  async function expectRefused(run: string) {
    // Well under what the drivers would wait by themselves.
    const answer = await Promise.race([team.upload(RUNS, run), sleep(20_000, undefined, { ref: false })]);
    expect(answer && [...refusal(answer), answer.headers.get("retry-after")]).toEqual([503, "unavailable", "5"]);
    answers.push(String(answer?.bytes));
  }
  const expectScored = (run: string) =>
    expect
      .poll(async () => (await team.upload(`${RUNS}?wait=30`, run)).body.status, { timeout: 90_000, interval: 500 })
      .toBe("accepted");

  await servers.redis.kill();
  expect((await team.upload(RUNS, runFinding(1))).status).toBe(201);
  await servers.redis.start();
  await expectScored(runFinding(1));

  await servers.postgres.kill();
  await expectRefused(runFinding(2));
  expect((await fetch(`${site.url}/healthz`)).status).toBe(503);
  answers.push(String((await site.visitor.post("/tokens", ADMINISTRATOR)).bytes));
  await fetch(`${site.url}/invitations/${team.token}?secret=${team.token}`, {
    headers: { cookie: `goldrun-sign-in=${team.token}` },
  });
  await servers.postgres.start();

  servers.s3.signal("SIGSTOP");
  await expectRefused(runFinding(3)).finally(() => servers.s3.signal("SIGCONT"));
  await servers.s3.kill();
  await expectRefused(runFinding(4));
  answers.push(String((await organizer.upload("/tasks/outages/uploads", FILES["gold.tsv"])).bytes));
  await servers.s3.start();
  await expectScored(runFinding(5));
  expect(await statusesOf(team)).toEqual(["accepted", "accepted"]);

  const { stdout, stderr } = await site.stop();
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.filter((line) => line.err && line.reqId).length).toBeGreaterThan(3);
  const secrets = [
    team.token,
    organizer.token,
    ADMINISTRATOR.password,
    ADMINISTRATOR.email,
    servers.addresses.AWS_SECRET_ACCESS_KEY,
    "cefalea",
  ];
  expect(secrets.filter((secret) => [stdout, stderr, ...answers].join().includes(secret as string))).toEqual([]);
});
