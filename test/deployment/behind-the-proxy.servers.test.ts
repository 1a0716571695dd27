import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freshEnvironment } from "@goldrun/backends/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { freePorts } from "../servers.ts";
import { Client, ok, refusal } from "../site/client.ts";
import { goldrunJson, spawnServe, spawnWorker, startGoldrun } from "../site/command.ts";
import { FILES, inventedTask, runFinding } from "../site/invented-task.ts";
import { startProxy } from "./proxy.ts";

const fresh = await freshEnvironment();
const env = {
  ...fresh.env,
  GOLDRUN_RATE_LIMIT: "on",
  GOLDRUN_LIMIT_UPLOADS_PER_MINUTE: "25",
  GOLDRUN_LIMIT_FAILED_SIGN_INS: "2",
  GOLDRUN_LIMIT_UPLOAD_MB: "1",
  GOLDRUN_METRICS_TOKEN: "sixteen-characters",
};
const trusting = { ...env, GOLDRUN_TRUST_PROXY: "127.0.0.1" };
const [healthPort] = await freePorts(1);
const [one, two, ...workers] = await Promise.all([
  spawnServe(trusting, ["--no-worker"]),
  spawnServe(trusting, ["--no-worker"]),
  spawnWorker(env),
  startGoldrun(["worker", "--health-port", String(healthPort)], /waiting/, { env }),
]);
const proxy = await startProxy([one.url, two.url]);
afterAll(async () => {
  await Promise.all([proxy, one, two, ...workers].map((part) => part.stop()));
  await fresh.remove();
});

const BOARD = "/tasks/proxied/subtasks/ner";
const proxied = ({ token }: Client) => new Client(proxy.url, token);
const team = async (name: string) => proxied(await one.team("proxied", name));
const times = <Result>(count: number, act: (index: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => act(index)));
const count = (answers: { status: number }[], status: number) =>
  answers.filter((answer) => answer.status === status).length;

const administrator = proxied(await one.administrator());
ok(await administrator.push(inventedTask("proxied", { scores: "live" }), FILES));
ok(await administrator.post("/tasks/proxied/phases/test/open"));

test("twenty uploads at once get five slots, and twenty of the same bytes one", async () => {
  const [many, same] = [await team("many"), await team("same")];
  const different = await times(20, (index) => many.upload(`${BOARD}/runs?wait=60`, runFinding(1, index)));
  expect([count(different, 201), count(different, 409)]).toEqual([5, 15]);
  const repeated = await times(20, () => same.upload(`${BOARD}/runs?wait=60`, runFinding(2)));
  expect([count(repeated, 201), count(repeated, 200)]).toEqual([1, 19]);
});

test("`wait` is answered by a worker elsewhere, and no API then shows an old leaderboard", async () => {
  const member = await team("climbing");
  for (const right of [3, 4, 5]) {
    const run = ok(await member.upload(`${BOARD}/runs?wait=60`, runFinding(right)));
    expect(run.status).toBe("accepted");
    for (const { visitor } of [one, two]) {
      expect(ok(await visitor.get(`${BOARD}/leaderboard`)).rows[0].runId).toBe(run.id);
    }
  }
});

test("the processes share a team's limit on uploads", async () => {
  const member = await team("hasty");
  expect(count(await times(30, () => member.upload(`${BOARD}/checks`, runFinding(1))), 429)).toBe(5);
});

test("an address is what the trusted proxy saw, whatever a client says that it is", async () => {
  const signIn = (url: string, localAddress: string, claimed: string) =>
    new Promise((resolve) => {
      const headers = { "content-type": "application/json", "x-forwarded-for": claimed };
      request(`${url}/api/v1/tokens`, { method: "POST", headers, localAddress }, (answer) =>
        resolve(answer.resume().statusCode),
      ).end(JSON.stringify({ email: "many@example.org", password: "not the password" }));
    });
  const statuses = [
    await signIn(proxy.url, "127.0.0.2", "192.0.2.1"),
    await signIn(proxy.url, "127.0.0.2", "192.0.2.2"),
    await signIn(proxy.url, "127.0.0.2", "192.0.2.3"),
    await signIn(one.url, "127.0.0.2", "192.0.2.4"),
    await signIn(proxy.url, "127.0.0.3", "127.0.0.2"),
  ];
  expect(statuses).toEqual([401, 401, 429, 429, 401]);
});

test("goldrun's own refusal of a large upload gets through, and its metrics do not", async () => {
  const member = await team("large");
  expect(refusal(await member.upload(`${BOARD}/runs`, Buffer.alloc(5_000_000)))).toEqual([413, "too-large"]);
  const headers = { authorization: `Bearer ${env.GOLDRUN_METRICS_TOKEN}` };
  const statuses = [one, proxy].map(async ({ url }) => (await fetch(`${url}/metrics`, { headers })).status);
  expect(await Promise.all(statuses)).toEqual([200, 404]);
  expect((await fetch(`http://127.0.0.1:${healthPort}/healthz`)).status).toBe(200);
});

test("the command submits over TLS", async () => {
  const folder = await mkdtemp(join(tmpdir(), "goldrun-tls-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "run.tsv"), runFinding(6));
  const { token = "" } = await team("secure");
  const given = { GOLDRUN_URL: proxy.secureUrl, GOLDRUN_TOKEN: token, NODE_EXTRA_CA_CERTS: proxy.authority };
  const run = await goldrunJson(["submit", "proxied/ner", "run.tsv"], { env: given, cwd: folder });
  expect(run.result.metrics.f1).toBe(1);
});

test("with one API and one worker gone, the others answer and score", async () => {
  const member = await team("steady");
  await Promise.all([two.stop(), workers[0]?.stop("SIGKILL")]);
  const runs = await times(4, () => member.get(`${BOARD}/runs`));
  expect(count(runs, 200)).toBe(4);
  // Debian's Caddy does not pass a body on to a second API, and tells the client to try again.
  const send = async () => (await member.upload(`${BOARD}/runs?wait=60`, runFinding(1, 50))).body.status;
  await expect.poll(send, { timeout: 90_000 }).toBe("accepted");
});
