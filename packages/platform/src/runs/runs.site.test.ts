import { afterAll, describe, expect, test } from "vitest";
import { ok, refusal, sha256 } from "../../../../test/site/client.ts";
import { FILES, f1Finding, runFinding } from "../../../../test/site/invented-task.ts";
import { testSite } from "../../../../test/site/test-site.ts";

const site = await testSite({ GOLDRUN_LIMIT_UPLOAD_MB: "1" });
afterAll(site.close);

async function openTask(phase = {}, more = {}) {
  const task = await site.task(phase, more);
  await task.reach("open");
  const team = await task.team();
  const send = (content, query = "wait=60") => team.upload(`${task.board}/runs?${query}`, content);
  const statusOf = async (run) => ok(await team.get(`/runs/${run.id}?wait=60`)).status;
  return { ...task, newTeam: task.team, team, send, statusOf };
}

const BROKEN = "filename\tlabel\tstart_span\ttext\nnote-1\tSINTOMA\t8\tfiebre\n";

describe("slots", () => {
  test("twenty simultaneous uploads get exactly five slots", async () => {
    const { send } = await openTask();
    const answers = await Promise.all(Array.from({ length: 20 }, (_, variant) => send(runFinding(3, variant), "")));
    expect(answers.filter((answer) => answer.status === 201)).toHaveLength(5);
    expect(answers.filter((answer) => answer.body.code === "no-slots")).toHaveLength(15);
  });

  test("twenty simultaneous uploads of the same bytes are one run, which is returned even after closing", async () => {
    const { send, reach } = await openTask();
    const answers = await Promise.all(Array.from({ length: 20 }, () => send(runFinding(3))));
    expect(answers.map((answer) => answer.status).sort()).toEqual([...Array(19).fill(200), 201]);
    expect(new Set(answers.map((answer) => answer.body.id)).size).toBe(1);
    await reach("close");
    expect((await send(runFinding(3))).body).toMatchObject({ id: answers[0].body.id, timing: "on-time" });
    expect(refusal(await send(runFinding(4)))).toEqual([409, "not-open"]);
  });

  test("a file that cannot be scored is kept, is rejected with its file and line, and costs no slot", async () => {
    const { send, team } = await openTask({ runs: 1 });
    const rejected = await send(BROKEN);
    expect(rejected.status).toBe(201);
    expect(rejected.body).toMatchObject({
      status: "rejected",
      problems: [{ code: "missing-column", file: "run.tsv", line: 1 }],
    });
    expect(String((await team.get(`/runs/${rejected.body.id}/file`)).bytes)).toBe(BROKEN);
    expect(ok(await send(BROKEN, ""))).toMatchObject({ status: "rejected", repeated: false });
    expect(ok(await send(""))).toMatchObject({ status: "rejected", problems: [{ code: "empty" }] });
    expect(ok(await send(runFinding(2)))).toMatchObject({ status: "accepted", sha256: sha256(runFinding(2)) });
  });

  test("runsPerDay counts over any 24 hours", async () => {
    const { send } = await openTask({ runs: "unlimited", runsPerDay: 2, scores: "live" });
    ok(await send(runFinding(1)));
    site.clock.advance(600);
    ok(await send(runFinding(2)));
    const refused = await send(runFinding(3));
    expect([...refusal(refused), refused.headers.get("retry-after")]).toEqual([409, "no-slots", String(14 * 3600)]);
    site.clock.advance(14 * 60);
    ok(await send(runFinding(3)));
    expect(refusal(await send(runFinding(4)))).toEqual([409, "no-slots"]);
  });

  test("a check gives the problems, no score, and takes no slot", async () => {
    const { team, board } = await openTask();
    expect(ok(await team.upload(`${board}/checks`, BROKEN)).problems).toMatchObject([{ code: "missing-column" }]);
    expect(ok(await team.upload(`${board}/checks`, runFinding(6)))).toEqual({ problems: [], checked: true });
    expect(ok(await team.get(`${board}/runs`))).toMatchObject({ runs: [], slots: { runs: { used: 0, total: 5 } } });
  });

  test("an organizer uploads for a team under that team's slots, and a team cannot upload for another", async () => {
    const { organizer, team, newTeam, board } = await openTask({ runs: 1 });
    expect(refusal(await organizer.upload(`${board}/runs`, runFinding(1)))).toEqual([400, "invalid-request"]);
    expect(ok(await organizer.upload(`${board}/runs?team=${team.name}`, runFinding(1))).team).toBe(team.name);
    expect(refusal(await organizer.upload(`${board}/runs?team=${team.name}`, runFinding(2)))).toEqual([
      409,
      "no-slots",
    ]);
    const other = await newTeam();
    expect(refusal(await other.upload(`${board}/runs?team=${team.name}`, runFinding(2)))).toEqual([
      403,
      "not-an-organizer",
    ]);
  });
});

describe("withdrawing and replacing", () => {
  test("a withdrawn run gives its slot back, and never shows a score", async () => {
    const { send, team, reach, board } = await openTask({ runs: 1 });
    const first = ok(await send(runFinding(6)));
    expect(ok(await team.delete(`/runs/${first.id}`)).status).toBe("withdrawn");
    const second = ok(await send(runFinding(2)));
    await reach("close");
    expect(refusal(await team.delete(`/runs/${second.id}`))).toEqual([409, "not-withdrawable"]);
    await reach("publish");
    expect(ok(await team.get(`/runs/${first.id}`)).result).toBeNull();
    expect(ok(await team.get(`${board}/leaderboard`)).rows).toMatchObject([{ runId: second.id }]);
  });

  test("a slot is spent once its score could have been seen", async () => {
    const { send, team, board } = await openTask({ scores: "own" });
    const run = ok(await send(runFinding(3)));
    expect(run.result.metrics.f1).toBeCloseTo(f1Finding(3));
    expect(refusal(await team.get(`${board}/leaderboard`))).toEqual([403, "not-published"]);
    expect(refusal(await team.delete(`/runs/${run.id}`))).toEqual([409, "not-withdrawable"]);
    expect(refusal(await send(runFinding(4), `replace=${run.id}`))).toEqual([409, "not-withdrawable"]);
  });

  test("a rejected replacement leaves the old run standing, and an accepted one withdraws it", async () => {
    const { send, statusOf } = await openTask({ runs: 1 });
    const old = ok(await send(runFinding(2)));
    expect(ok(await send(BROKEN, `replace=${old.id}&wait=60`)).status).toBe("rejected");
    expect(await statusOf(old)).toBe("accepted");
    expect(ok(await send(runFinding(4), `replace=${old.id}&wait=60`)).status).toBe("accepted");
    expect(await statusOf(old)).toBe("withdrawn");
    expect(refusal(await send(runFinding(5)))).toEqual([409, "no-slots"]);
  });

  test("of simultaneous replacements of one run only one is taken, and it cannot be replaced until it is settled", async () => {
    const { send, statusOf, team, board } = await openTask({ runs: 1 });
    const old = ok(await send(runFinding(1)));
    const taken = await site.withoutWorker(async () => {
      const answers = await Promise.all([2, 3, 4, 5].map((right) => send(runFinding(right), `replace=${old.id}`)));
      expect(answers.map(refusal).sort()).toEqual([[201, undefined], ...Array(3).fill([409, "replacement-pending"])]);
      const { body } = answers.find((answer) => answer.status === 201);
      expect(refusal(await send(runFinding(6), `replace=${body.id}`))).toEqual([409, "replacement-pending"]);
      return body;
    });
    expect(await statusOf(taken)).toBe("accepted");
    expect(ok(await team.get(`${board}/runs`)).slots.runs.used).toBe(1);
  });
});

describe("failed runs", () => {
  test("a run that the site fails to score keeps its slot, holds up publication, and can be retried or rejected", async () => {
    const { send, statusOf, organizer, team, act, reach } = await openTask({ runs: 2 });
    const contents = [runFinding(3, 71), runFinding(4, 72)];
    const [lost, hopeless] = await site.withoutWorker(async () => {
      const runs = [ok(await send(contents[0], "")), ok(await send(contents[1], ""))];
      for (const run of runs) await site.context.blobs.remove(run.sha256);
      return runs;
    });
    expect([await statusOf(lost), await statusOf(hopeless)]).toEqual(["failed", "failed"]);
    expect(ok(await team.get(`/runs/${lost.id}`)).failure).toBeUndefined();
    expect(ok(await organizer.get(`/runs/${lost.id}`)).failure).toContain(lost.sha256);
    expect(refusal(await send(runFinding(5)))).toEqual([409, "no-slots"]);
    await reach("close");
    expect(refusal(await act("publish"))).toEqual([409, "runs-not-scored"]);

    await site.context.blobs.put(Buffer.from(contents[0]));
    expect(ok(await organizer.post(`/runs/${lost.id}/retry?wait=60`))).toMatchObject({
      status: "accepted",
      timing: "on-time",
    });
    expect(refusal(await organizer.post(`/runs/${lost.id}/reject`, { reason: "No" }))).toEqual([409, "not-failed"]);
    expect(ok(await organizer.post(`/runs/${hopeless.id}/reject`, { reason: "The file is gone." })).status).toBe(
      "rejected",
    );
    await reach("publish");
  });

  test("a run is scored though the queue was wiped", async () => {
    const { send, statusOf } = await openTask();
    const run = await site.withoutWorker(async () => {
      const queued = ok(await send(runFinding(3), ""));
      await expect.poll(() => site.context.queue.depth("fast")).toBeGreaterThan(0);
      await site.context.queue.wipe();
      return queued;
    });
    expect(await statusOf(run)).toBe("accepted");
  });
});

describe("requests", () => {
  test("an upload past the limit is refused, whether or not it says its size", async () => {
    const { send, team, board } = await openTask();
    for (const size of [1e6 + 1, 3 * 1e6])
      expect(refusal(await send(new Uint8Array(size)))).toEqual([413, "too-large"]);
    expect(ok(await send(new Uint8Array(1e6))).size).toBe(1e6);
    expect(ok(await team.get(`${board}/runs`)).runs).toHaveLength(1);
  });

  test("fields count wherever they stand, and answers must fit their questions", async () => {
    const runQuestions = [{ ask: "External data?", choices: ["None", "Public"] }];
    const { team, board } = await openTask({}, { runQuestions });
    const upload = (answer) =>
      team.upload(`${board}/runs`, runFinding(3), "a.tsv", { name: "crf", "answers.0": answer });
    expect(refusal(await upload("Perhaps"))).toEqual([400, "invalid-request"]);
    expect(ok(await upload("public"))).toMatchObject({
      name: "crf",
      fileName: "a.tsv",
      answers: { "External data?": "Public" },
    });
  });

  test("runs are listed a page at a time, in the order received", async () => {
    const { send, team, board } = await openTask();
    const ids = [];
    for (const right of [1, 2, 3]) ids.push(ok(await send(runFinding(right), "")).id);
    const first = ok(await team.get(`${board}/runs?limit=2`));
    const second = ok(await team.get(`${board}/runs?limit=2&cursor=${first.nextCursor}`));
    expect([...first.runs, ...second.runs].map((run) => run.id)).toEqual(ids);
    expect(second.nextCursor).toBeNull();
  });
});

test("a published external board says when its script gave a run another score", async () => {
  const { send, organizer, board, reach } = await openTask({}, { subtasks: { ner: { score: "external" } } });
  const { id } = ok(await send("anything"));
  const correctionsAfter = async (bleu) => {
    ok(
      await organizer.put(`/runs/${id}/score`, { gold: sha256(FILES["gold.tsv"]), primary: "bleu", metrics: { bleu } }),
    );
    return ok(await organizer.get(`${board}/leaderboard`)).corrections.length;
  };
  expect([await correctionsAfter(0.1), await correctionsAfter(0.2)]).toEqual([0, 0]);
  await reach("close", "publish");
  expect([await correctionsAfter(0.2), await correctionsAfter(0.3), await correctionsAfter(0.4)]).toEqual([0, 1, 1]);
});

test("an organizer's own script scores an external board", async () => {
  const { send, team, organizer, board, reach } = await openTask(
    { runs: 2 },
    { subtasks: { ner: { score: "external" } } },
  );
  const [first, second] = [ok(await send("anything")), ok(await send("something else"))];
  const third = ok(await send("a replacement", `replace=${second.id}`));
  expect(ok(await team.get(`/runs/${second.id}`)).status).toBe("withdrawn");
  const score = (run, loss, gold = sha256(FILES["gold.tsv"])) =>
    organizer.put(`/runs/${run.id}/score`, { gold, primary: "loss", lowerIsBetter: true, metrics: { loss } });
  expect(refusal(await score(first, 1, sha256("other")))).toEqual([409, "other-gold"]);
  ok(await score(first, 0.7));
  expect(ok(await organizer.get(`${board}/leaderboard`))).toMatchObject({ unscored: 1, rows: [{ runId: first.id }] });
  ok(await score(third, 0.2));
  expect(ok(await team.get(`/runs/${third.id}`)).result).toBeNull();
  await reach("close", "publish");
  expect(ok(await team.get(`${board}/leaderboard`)).rows.map((row) => row.runId)).toEqual([third.id, first.id]);
});
