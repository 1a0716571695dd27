import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { cleanUp } from "../../packages/platform/src/files/clean-up.ts";
import { holdBlobs } from "../../packages/platform/src/files/holds.ts";
import { type Client, ok, refusal, sha256 } from "../site/client.ts";
import { runFinding } from "../site/invented-task.ts";
import { beginUpload, FORM_END, formOf, formPart } from "../site/raw-upload.ts";
import { contentsOfBoard } from "../site/site-contents.ts";
import { testSite } from "../site/test-site.ts";

const METRICS_TOKEN = "sixteen-characters";
const site = await testSite({
  GOLDRUN_LIMIT_STALLED_SECONDS: "1",
  GOLDRUN_LIMIT_UPLOAD_MB: "1",
  GOLDRUN_LIMIT_TEAM_MB: "2",
  GOLDRUN_METRICS_TOKEN: METRICS_TOKEN,
});
afterAll(site.close);
const { blobs, db, settings } = site.context;
const task = await site.task({ runs: 100 });
await task.reach("open");
const RUNS = `${task.board}/runs`;

async function expectNothingKept(team: Client) {
  await expect.poll(() => readdir(join(settings.dataFolder, "incoming")), { timeout: 10_000 }).toEqual([]);
  expect(ok(await team.get(RUNS)).runs).toEqual([]);
}

describe.concurrent("only silence ends a request:", () => {
  test("an upload that stalls is ended", async () => {
    const form = formOf(runFinding(1));
    const upload = beginUpload(await task.team(), RUNS, form.length);
    await upload.send(form.subarray(0, -40));
    expect(await upload.status).toBe("closed");
  });

  test("an upload that crawls for longer than that is taken", async () => {
    const form = formOf(runFinding(2));
    const upload = beginUpload(await task.team(), RUNS, form.length);
    for (let at = 0; at < form.length; at += 8) await upload.send(form.subarray(at, at + 8)).then(() => sleep(100));
    expect(await upload.status).toBe(201);
    upload.socket.destroy();
  });

  test("a wait for a verdict is left alone", async () => {
    const team = await task.team();
    const answer = await site.withoutWorker(() => team.upload(`${RUNS}?wait=2.5`, runFinding(3)));
    expect([answer.status, answer.body.status]).toEqual([201, "queued"]);
  });
});

describe("an upload", () => {
  const file = formPart("file", "run.tsv") + runFinding(4);

  test.each([
    ["with no closing boundary", file, 400],
    ["that ends within a part's headers", file + `\r\n${formPart("name")}`.slice(0, -10), 400],
    ["with two files", `${file}\r\n${file}${FORM_END}`, 400],
    ["with a field that is too long", `${file}\r\n${formPart("name")}${"x".repeat(20_000)}${FORM_END}`, 400],
    ["with too many parts", `${`${formPart("a")}1\r\n`.repeat(200)}${file}${FORM_END}`, 413],
    ["with a field named __proto__", `${formPart("__proto__")}1\r\n${file}${FORM_END}`, 400],
    ["that is empty", "", 400],
    ["one byte over the limit", formOf("x".repeat(1_000_001)), 413],
  ])("%s is refused, and makes no run", async (_, body, status) => {
    const team = await task.team();
    const upload = beginUpload(team, RUNS, Buffer.byteLength(body));
    await upload.send(body);
    expect(await upload.status).toBe(status);
    upload.socket.destroy();
    await expectNothingKept(team);
  });

  test("of exactly the limit is kept whole", async () => {
    const run = runFinding(1).padEnd(1_000_000, "\n");
    expect(ok(await (await task.team()).upload(RUNS, run)).sha256).toBe(sha256(run));
  });

  test.each([
    ["declares too much is refused before its body", 300_000_000, ""],
    ["declares no length is refused as soon as it passes the limit", undefined, file + "\n".repeat(1_100_000)],
  ])("that %s", async (_, length, start) => {
    const upload = beginUpload(await task.team(), RUNS, length);
    if (start) await upload.send(start);
    expect(await upload.status).toBe(413);
    upload.socket.destroy();
  });

  test("that breaks off at any point leaves nothing", async () => {
    const [team, form] = [await task.team(), formOf(runFinding(5))];
    for (let sent = 0; sent < form.length - 4; sent += 20) {
      const upload = beginUpload(team, RUNS, form.length);
      await upload.send(form.subarray(0, sent));
      await sleep(sent % 40);
      await once(upload.socket.destroy(), "close");
    }
    await expectNothingKept(team);
  });
});

describe("the clean-up", () => {
  const check = (team: Client, content: string) => team.upload(`${task.board}/checks`, content);

  test("removes checks and their files, which gives a team its room back, and nothing that is needed", async () => {
    const team = await task.team();
    ok(await team.upload(`${RUNS}?wait=60`, runFinding(6)));
    const checked = [1, 2, 3].map((right) => runFinding(right).padEnd(900_000, "\n"));
    for (const content of checked) ok(await check(team, content));
    expect(refusal(await team.upload(RUNS, runFinding(6, 1)))).toEqual([413, "too-large"]);
    // An earlier test stops the worker, and a job that this interrupts takes some seconds to come back.
    const queued = async () => ok(await task.organizer.get(`${RUNS}?status=queued`)).runs;
    await expect.poll(queued, { timeout: 30_000 }).toEqual([]);
    const before = await contentsOfBoard(task.organizer, task.board);

    await cleanUp(site.context);
    expect(await blobs.has(sha256(checked[0] as string))).toBe(true);
    site.clock.advance(25 * 60);
    await cleanUp(site.context);
    for (const content of checked) expect(await blobs.has(sha256(content))).toBe(false);
    expect((await db.execute(sql`select from derivations where name = 'check-run'`)).rows).toEqual([]);
    expect(await contentsOfBoard(task.organizer, task.board)).toEqual(before);
    expect(ok(await team.upload(`${RUNS}?wait=60`, runFinding(6, 1))).status).toBe("accepted");
  });

  test("waits for a backup that is on its way", async () => {
    ok(await task.organizer.upload(`${task.path}/uploads`, "never named"));
    site.clock.advance(25 * 60);
    const release = await holdBlobs(site.context);
    await cleanUp(site.context);
    expect(await blobs.has(sha256("never named"))).toBe(true);
    await release();
    await cleanUp(site.context);
    expect(await blobs.has(sha256("never named"))).toBe(false);
  });

  test("cannot take a blob from under an upload of the same bytes", async () => {
    const [team, run] = [await task.team(), runFinding(2, 7)];
    ok(await task.organizer.upload(`${task.path}/uploads`, run));
    site.clock.advance(25 * 60);
    let uploading: ReturnType<Client["upload"]> | undefined;
    // The worst moment: the clean-up has found no row, and is about to remove.
    async function remove(hash: string) {
      if (hash === sha256(run)) {
        uploading = team.upload(RUNS, run);
        await Promise.race([uploading, sleep(700)]);
      }
      await blobs.remove(hash);
    }
    await cleanUp({ ...site.context, blobs: { ...blobs, remove } });
    const { id } = ok(await (uploading as NonNullable<typeof uploading>));
    expect(String((await team.get(`/runs/${id}/file`)).bytes)).toBe(run);
  });
});

test("metrics need their own token, and show what is waiting", async () => {
  const scrape = (token?: string) =>
    fetch(`${site.url}/metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  const team = await task.team();
  for (const token of [undefined, team.token]) expect((await scrape(token)).status).toBe(404);
  ok(await team.upload(`${RUNS}?wait=60`, runFinding(1, 20)));
  const text = await site.withoutWorker(async () => {
    ok(await team.upload(RUNS, runFinding(1, 21)));
    site.clock.advance(2);
    return (await scrape(METRICS_TOKEN)).text();
  });
  expect(text).toContain('goldrun_queue_depth{lane="fast"} 1\n');
  expect(text).toContain("goldrun_oldest_queued_run_seconds 120\n");
  expect(text).toContain('goldrun_time_to_verdict_seconds{quantile="0.5"} 0\n');
  expect(text).not.toContain(task.slug);
});

test.each(["page.html", "../../up.svg", 'a"; b=\r\nSet-Cookie: c.tsv'])(
  "a run named %j is only ever an attachment",
  async (name) => {
    const team = await task.team();
    const { id } = ok(await team.upload(RUNS, "<script>alert(1)</script>", name));
    const { headers } = await team.get(`/runs/${id}/file`);
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(/^attachment; filename=[^/]+$/),
      "content-length": "25",
      "x-content-type-options": "nosniff",
    });
    expect(headers.has("set-cookie")).toBe(false);
  },
);
