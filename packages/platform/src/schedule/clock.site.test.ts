import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { ok, refusal, sha256 } from "../../../../test/site/client.ts";
import { FILES, runFinding } from "../../../../test/site/invented-task.ts";
import { testSite } from "../../../../test/site/test-site.ts";

const site = await testSite();
const { clock } = site;
afterAll(site.close);

const findings = (answer) => answer.body.findings?.map((found) => `${found.code} ${found.path.join(".")}`);

test("the four actions come in order, each once", async () => {
  const { act } = await site.task();
  const actions = ["open", "close", "publish", "release-gold"];
  for (const due of actions) {
    for (const other of actions.filter((action) => action !== due))
      expect(refusal(await act(other))).toEqual([409, "out-of-order"]);
    ok(await act(due));
  }
  expect(refusal(await act("open", "other"))).toEqual([404, "not-found"]);
});

test("scheduled moments take effect by the clock alone, with no worker", async () => {
  const times = {
    opens: clock.inMinutes(10),
    closes: clock.inMinutes(20),
    publishes: clock.inMinutes(30),
    releasesGold: clock.inMinutes(40),
  };
  const task = await site.task(times);
  const team = await task.team();
  expect(refusal(await team.upload(`${task.board}/runs`, runFinding(1)))).toEqual([409, "not-open"]);
  expect(refusal(await team.upload(`${task.board}/checks`, runFinding(1)))).toEqual([409, "not-open"]);
  await site.withoutWorker(async () => {
    const seen = [];
    for (let step = 0; step < 5; step += 1) {
      seen.push([
        ok(await team.get(task.path)).phases[0].stage,
        (await team.get(`${task.board}/leaderboard`)).status,
        (await team.get(`${task.board}/gold`)).status,
      ]);
      clock.advance(10);
    }
    expect(seen).toEqual([
      ["upcoming", 403, 403],
      ["open", 403, 403],
      ["closed", 403, 403],
      ["published", 200, 403],
      ["gold-released", 200, 200],
    ]);
  });
});

test("a scheduled publication, and the gold after it, wait for a queued run", async () => {
  const task = await site.task({
    opens: clock.inMinutes(0),
    closes: clock.inMinutes(1),
    publishes: clock.inMinutes(2),
    releasesGold: clock.inMinutes(2),
  });
  const team = await task.team();
  const run = await site.withoutWorker(async () => {
    const queued = ok(await team.upload(`${task.board}/runs`, runFinding(3)));
    clock.advance(10);
    expect(refusal(await team.get(`${task.board}/leaderboard`))).toEqual([403, "not-published"]);
    expect(refusal(await team.get(`${task.board}/gold`))).toEqual([403, "not-released"]);
    return queued;
  });
  expect(ok(await team.get(`/runs/${run.id}?wait=60`)).result.metrics.tp).toBe(3);
  expect((await team.get(`${task.board}/gold`)).status).toBe(200);
});

test("a baseline that is still queued holds up no publication, since it moves no rank", async () => {
  const task = await site.task();
  await task.reach("open", "close");
  await site.withoutWorker(async () => {
    expect(ok(await task.organizer.upload(`${task.board}/baselines`, runFinding(2))).status).toBe("queued");
    expect((await task.act("publish")).status).toBe(200);
  });
});

/** Sends the start of an upload, and the rest when told to. */
async function slowUpload(team, path, content) {
  const headers = { authorization: `Bearer ${team.token}`, "content-type": "multipart/form-data; boundary=edge" };
  const sending = request(`${site.url}/api/v1${path}`, { method: "POST", headers });
  const answer = new Promise((resolve) =>
    sending.on("response", (response) => resolve(text(response).then(JSON.parse))),
  );
  const begun = new Promise((resolve) => {
    for (const api of site.apis) api.server.once("request", (incoming) => incoming.once("resume", resolve));
  });
  sending.write(`--edge\r\ncontent-disposition: form-data; name="file"; filename="run.tsv"\r\n\r\n${content}`);
  await begun;
  return () => sending.end("\r\n--edge--\r\n") && answer;
}

test("an upload begun before closing is on time if it ends within five minutes, and before publication", async () => {
  const task = await site.task({ opens: clock.inMinutes(0), closes: clock.inMinutes(1), lateRuns: 5 });
  const team = await task.team();
  const begin = (right) => slowUpload(team, `${task.board}/runs?wait=60`, runFinding(right));
  const [prompt, tooSlow] = [await begin(1), await begin(2)];
  clock.advance(6);
  expect((await prompt()).timing).toBe("on-time");
  clock.advance(0.01);
  expect((await tooSlow()).timing).toBe("late");

  const other = await site.task({ lateRuns: 1 });
  await other.reach("open");
  const overtaken = await slowUpload(await other.team(), `${other.board}/runs`, runFinding(1));
  clock.advance(1);
  await other.reach("close", "publish");
  expect((await overtaken()).timing).toBe("late");
});

test("an extension that is given again after publication makes no run official", async () => {
  const task = await site.task({ runs: 1, lateRuns: 1 });
  const team = await task.team();
  for (const [right, action] of ["open", "close"].entries()) {
    await task.reach(action);
    ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(right + 1)));
  }
  const closes = clock.inMinutes(10);
  const extend = async () =>
    ok(await task.organizer.put(`${task.path}/phases/test/extensions/${team.name}`, { closes }));
  expect((await extend()).madeOnTime).toBe(0);
  clock.advance(10);
  await task.reach("publish");
  ok(await task.push({ runs: 2, lateRuns: 1 }));
  expect((await extend()).madeOnTime).toBe(0);
});

test("an extension is for one team, makes its late runs on-time as far as slots allow, and holds up publication", async () => {
  const task = await site.task({ runs: 2, lateRuns: 3 });
  await task.reach("open");
  const [team, other] = [await task.team(), await task.team()];
  const send = async (who, right) => ok(await who.upload(`${task.board}/runs?wait=60`, runFinding(right)));
  await send(team, 1);
  await task.reach("close");
  clock.advance(10);
  for (const right of [2, 3]) expect((await send(team, right)).timing).toBe("late");

  const extend = (closes) => task.organizer.put(`${task.path}/phases/test/extensions/${team.name}`, { closes });
  expect(ok(await extend(clock.inMinutes(60))).madeOnTime).toBe(1);
  const { runs } = ok(await team.get(`${task.board}/runs`));
  expect(runs.map((run) => run.timing)).toEqual(["on-time", "on-time", "late"]);
  expect(refusal(await team.upload(`${task.board}/runs?replace=${runs[2].id}`, runFinding(6)))).toEqual([
    409,
    "not-withdrawable",
  ]);
  expect((await send(other, 4)).timing).toBe("late");
  expect(refusal(await task.act("publish"))).toEqual([409, "out-of-order"]);

  ok(await extend("now"));
  await task.reach("publish");
  expect(refusal(await extend(clock.inMinutes(60)))).toEqual([409, "out-of-order"]);
  await task.reach("release-gold");
  expect((await send(other, 6)).timing).toBe("after-gold");
});

test("more slots after an extension make more of its late runs on-time", async () => {
  const task = await site.task({ runs: 1, lateRuns: 2 });
  await task.reach("open", "close");
  const [team, other] = [await task.team(), await task.team()];
  clock.advance(10);
  for (const right of [1, 2])
    for (const who of [team, other]) ok(await who.upload(`${task.board}/runs?wait=60`, runFinding(right)));
  const timings = async (who) => ok(await who.get(`${task.board}/runs`)).runs.map((run) => run.timing);
  ok(await task.organizer.put(`${task.path}/phases/test/extensions/${team.name}`, { closes: clock.inMinutes(60) }));
  expect(await timings(team)).toEqual(["on-time", "late"]);
  ok(await task.push({ runs: 2, lateRuns: 2 }));
  expect(await timings(team)).toEqual(["on-time", "on-time"]);
  expect(await timings(other)).toEqual(["late", "late"]);
});

test("a phase publishes only once the organizers' script has scored each on-time run, or they have rejected it", async () => {
  const times = { closes: clock.inMinutes(10), publishes: clock.inMinutes(20), lateRuns: 1 };
  const task = await site.task(times, { subtasks: { ner: { score: "external" } } });
  await task.reach("open");
  const team = await task.team();
  const send = async (content) => ok(await team.upload(`${task.board}/runs`, content)).id;
  const [scored, unreadable] = [await send("a"), await send("b")];
  clock.advance(20);
  await send("late");
  const score = { gold: sha256(FILES["gold.tsv"]), primary: "bleu", metrics: { bleu: 0.4 } };
  ok(await task.organizer.put(`/runs/${scored}/score`, score));
  expect(refusal(await site.visitor.get(`${task.board}/leaderboard`))).toEqual([403, "not-published"]);
  expect(refusal(await task.act("publish"))).toEqual([409, "runs-not-scored"]);
  ok(await task.organizer.post(`/runs/${unreadable}/reject`, { reason: "It is no table." }));
  expect(ok(await site.visitor.get(`${task.board}/leaderboard`)).rows).toMatchObject([{ runId: scored, rank: 1 }]);
});

test("a run that was scored only against a discarded correction can still be rejected", async () => {
  const external = { subtasks: { ner: { score: "external" } } };
  const task = await site.task({}, external);
  await task.reach("open");
  const { id } = ok(await (await task.team()).upload(`${task.board}/runs`, "a"));
  ok(await task.push({}, external, { "gold.tsv": runFinding(3) }));
  const score = { gold: sha256(runFinding(3)), primary: "bleu", metrics: { bleu: 0.4 } };
  ok(await task.organizer.put(`/runs/${id}/score`, score));
  ok(await task.organizer.delete(`${task.path}/correction`));
  await task.reach("close");
  expect((await task.act("publish")).body.detail).toContain("goldrun task score");
  ok(await task.organizer.post(`/runs/${id}/reject`, { reason: "It is no table." }));
  await task.reach("publish");
});

test("a push moves no moment that has passed, but may close later until the phase is published", async () => {
  const times = { opens: clock.inMinutes(0), closes: clock.inMinutes(10), lateRuns: 1 };
  const task = await site.task(times);
  const team = await task.team();
  clock.advance(20);
  const run = ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(3)));
  expect(findings(await task.push({ ...times, opens: clock.inMinutes(-15) }))).toEqual([
    "moment-has-passed phases.test.opens",
  ]);
  expect(findings(await task.push({ ...times, closes: clock.inMinutes(-15) }))).toEqual([
    "moment-has-passed phases.test.closes",
  ]);
  expect(findings(await task.push({ ...times, closes: undefined }))).toEqual(["moment-has-passed phases.test.closes"]);

  const later = { ...times, closes: clock.inMinutes(30) };
  ok(await task.push(later));
  expect(ok(await team.get(`/runs/${run.id}`)).timing).toBe("on-time");
  await task.reach("close");
  ok(await task.push(later));
  expect(ok(await team.get(task.path)).phases[0].stage).toBe("closed");
  await task.reach("publish");
  expect(findings(await task.push({ ...times, closes: clock.inMinutes(90) }))).toContain(
    "moment-has-passed phases.test.closes",
  );
});

test("once a phase has opened, its slots cannot be lowered, its boards removed or its scores changed", async () => {
  const task = await site.task({ lateRuns: 1 });
  await task.reach("open");
  expect(findings(await task.push({ runs: 4, scores: "live" }))).toEqual(
    ["scores", "runs", "lateRuns"].map((key) => `phase-has-opened phases.test.${key}`),
  );
  expect(findings(await task.push({}, { phases: {} }))).toEqual(["phase-has-opened phases.test.gold"]);
  expect(ok(await task.push({ runs: 6, lateRuns: 1 })).changes).toEqual([
    { key: "phases.test.runs", before: "5", after: "6" },
  ]);
});

test("training data and files wait for their time", async () => {
  const from = clock.inMinutes(10);
  const subtasks = { ner: { score: "symptemist/ner", train: { train: "train.tsv" }, from } };
  const task = await site.task({}, { subtasks, files: [{ path: "guide.txt", from }] }, { "guide.txt": "Read me" });
  const team = await task.team();
  const paths = [`${task.board}/files/train.tsv`, `${task.path}/files/guide.txt`];
  for (const path of paths) expect(refusal(await team.get(path))).toEqual([403, "not-released"]);
  clock.advance(10);
  for (const path of paths) expect((await team.get(path)).headers.get("content-disposition")).toMatch(/^attachment/);
});

test("an upload against closing and publishing is either counted and on the leaderboard, or late", async () => {
  const task = await site.task({ runs: 30, lateRuns: 30 });
  await task.reach("open");
  const teams = await Promise.all([1, 2, 3, 4].map(() => task.team()));
  const uploads = teams.map(async (team, index) => {
    for (let variant = 0; variant < 6; variant += 1)
      ok(await team.upload(`${task.board}/runs`, runFinding(index + 1, variant)));
  });
  await expect.poll(async () => ok(await task.organizer.get(`${task.board}/runs`)).runs.length).toBeGreaterThan(2);
  await task.reach("close");
  await expect.poll(async () => (await task.act("publish")).status, { timeout: 60_000, interval: 5 }).toBe(200);
  const official = async () =>
    ok(await site.visitor.get(`${task.board}/leaderboard`))
      .rows.filter((row) => row.official)
      .map((row) => row.runId);
  const atPublication = await official();
  await Promise.all(uploads);
  const { runs } = ok(await task.organizer.get(`${task.board}/runs`));
  expect(runs).toHaveLength(24);
  expect(
    runs
      .filter((run) => run.timing === "on-time")
      .map((run) => run.id)
      .sort(),
  ).toEqual(atPublication.sort());
});
