import { readFileSync } from "node:fs";
import { freshEnvironment } from "@goldrun/backends/testing";
import { afterAll, expect, test, vi } from "vitest";
import { type Client, ok, refusal } from "../site/client.ts";
import { ADMINISTRATOR, actingAs, goldrunJson, spawnServe, spawnWorker } from "../site/command.ts";
import { PageClient } from "../site/page-client.ts";

// Embedded, the site is one process. On real servers the API and the worker are two.
const fresh = await freshEnvironment();
const apart = "DATABASE_URL" in fresh.env;
const site = await spawnServe(fresh.env, apart ? ["--no-worker"] : []);
const worker = apart ? await spawnWorker(fresh.env) : undefined;
afterAll(async () => {
  await Promise.all([site.stop(), worker?.stop()]);
  await fresh.remove();
});

const organizer = actingAs(await site.administrator());
await goldrunJson(["task", "push", "../shared/tasks/pharmaconer"], organizer);
await goldrunJson(["task", "open", "pharmaconer"], organizer);

const BOARD = "/tasks/pharmaconer/subtasks/ner";
/** Table 3 of the overview paper. */
const PUBLISHED_F1 = ["0.85754", "0.84984", "0.84462", "0.82319", "0.81284", "0.80527"];
const ANY_SCORE = /\b0\.(?:85[78]|8(?:49|50)|84[45]|823|81[23]|805)/;

const send = (team: Client, path: string) =>
  team.upload(`${BOARD}/runs?wait=100`, readFileSync(`../shared/data/pharmaconer/${path}`), path);

/** Every page that links lead to, as this team's member sees them. */
async function pagesSeenBy(team: string, starts: string[], follow = true) {
  const pages = new PageClient(site.url);
  const account = { email: `${team}@example.org`, password: ADMINISTRATOR.password };
  pages.cookies.set("goldrun-sign-in", ok(await site.visitor.post("/sign-ins", account)).secret);
  const found = new Map(starts.map((path) => [path, ""]));
  for (const path of found.keys()) {
    const { html } = await pages.get(path);
    found.set(path, html);
    for (const [, href = ""] of html.matchAll(/href="(\/(?:tasks|runs)\/[^"#]*)/g)) {
      const link = href.replaceAll("&amp;", "&");
      if (follow && !found.has(link)) found.set(link, "");
    }
  }
  return found;
}

test("PharmaCoNER's runs stay blind, and are then ranked with the overview paper's scores", {
  timeout: 400_000,
}, async () => {
  const [racai, domrachev] = [await site.team("pharmaconer", "racai"), await site.team("pharmaconer", "domrachev")];
  const runs = [];
  for (const name of ["bl", "c1", "c4", "c4m", "rpcn"]) runs.push(ok(await send(racai, `runs/racai-${name}.zip`)));
  expect(ok(await send(domrachev, "runs/domrachev.zip"))).toMatchObject({ status: "accepted", result: null });
  expect(runs).toMatchObject(Array(5).fill({ status: "accepted", result: null }));
  expect(refusal(await send(racai, "racai-c1-half-the-documents.zip"))).toEqual([409, "no-slots"]);

  for (const reader of [racai, site.visitor])
    expect(refusal(await reader.get(`${BOARD}/leaderboard`))).toEqual([403, "not-published"]);
  expect((await racai.get(`${BOARD}/gold`)).status).toBe(403);
  expect(ok(await racai.get(`${BOARD}/runs`)).runs).toMatchObject(Array(5).fill({ result: null }));
  const starts = ["/tasks/pharmaconer", `${BOARD}/leaderboard`, ...runs.map(({ id }) => `/runs/${id}`)];
  for (const [path, html] of await pagesSeenBy("racai", starts)) expect(html, path).not.toMatch(ANY_SCORE);

  for (const action of ["close", "publish"]) await goldrunJson(["task", action, "pharmaconer"], organizer);
  const published = await pagesSeenBy("racai", starts, false);
  for (const path of starts.slice(1)) expect(published.get(path), path).toMatch(ANY_SCORE);
  const rowsOf = async (kind: string) => {
    const { rows } = await goldrunJson(["leaderboard", "pharmaconer/ner"], actingAs(site.visitor));
    return rows.filter((row: { kind: string }) => row.kind === kind);
  };
  const ranked = await rowsOf("run");
  expect(ranked.map((row: { score: number }) => row.score.toFixed(5))).toEqual(PUBLISHED_F1);
  expect(ranked[0]).toMatchObject({
    team: "domrachev",
    rank: 1,
    labels: {
      NORMALIZABLES: { tp: 863, fp: 101, fn: 110 },
      NO_NORMALIZABLES: { tp: 0, fp: 0, fn: 10 },
      PROTEINAS: { tp: 693, fp: 130, fn: 166 },
    },
  });
  await vi.waitFor(async () => expect((await rowsOf("baseline"))[0].score).toBeGreaterThanOrEqual(0.638), 60_000);
});

test("twenty uploads at once get five slots, and twenty of the same bytes get one", async () => {
  await goldrunJson(["task", "push", "examples/symptoms"], organizer);
  await goldrunJson(["task", "open", "symptoms"], organizer);
  const good = readFileSync("examples/symptoms/samples/good.tsv", "utf8");
  const statusesOf = async (team: Client, content: (index: number) => string) => {
    const uploads = Array.from({ length: 20 }, (_, index) =>
      team.upload("/tasks/symptoms/subtasks/ner/runs", content(index)),
    );
    return (await Promise.all(uploads)).map(({ status }) => status).sort();
  };
  const different = await statusesOf(await site.team("symptoms", "alder"), (index) => good + "\n".repeat(index));
  expect(different).toEqual([...Array(5).fill(201), ...Array(15).fill(409)]);
  expect(await statusesOf(await site.team("symptoms", "birch"), () => good)).toEqual([...Array(19).fill(200), 201]);
});
