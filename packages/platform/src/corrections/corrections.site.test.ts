import { eq, sql } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { ok, refusal } from "../../../../test/site/client.ts";
import { FILES, f1Finding, GOLD, NER, runFinding, table } from "../../../../test/site/invented-task.ts";
import { testSite } from "../../../../test/site/test-site.ts";
import { boards, evaluations, runs, tasks } from "../tables.ts";
import { adoptThisVersion } from "./adopt-version.ts";

const site = await testSite();
afterAll(site.close);

const PATIENTLY = { timeout: 60_000 };
/** Against this gold a run that finds three is perfect, and one that finds all six is not. */
const CORRECTED = { "gold.tsv": table([...GOLD.slice(0, 3), ["note-3", "tos"]]) };

async function taskWithRuns(phase = {}, more = {}) {
  const task = await site.task(phase, more);
  await task.reach("open");
  const team = await task.team();
  for (const right of [3, 6])
    ok(await team.upload(`${task.board}/runs?wait=60&name=finds-${right}`, runFinding(right)));
  const leaderboard = async () => ok(await task.organizer.get(`${task.board}/leaderboard`));
  const staged = async () => ok(await task.organizer.get(`${task.path}/correction`)).boards;
  return { ...task, team, leaderboard, staged, order: async () => (await leaderboard()).rows.map((row) => row.name) };
}

test("new gold is staged, shows which ranks would move, and is applied in one step", async () => {
  const task = await taskWithRuns();
  await task.reach("close", "publish", "release-gold");
  expect(refusal(await task.organizer.post(`${task.path}/correction/apply`))).toEqual([409, "nothing-staged"]);
  expect(ok(await task.push({}, {}, CORRECTED)).staged).toEqual(["test/ner"]);
  await expect.poll(task.staged, PATIENTLY).toMatchObject([{ waiting: 0, changesScores: true }]);
  expect((await task.staged())[0].runs).toMatchObject([
    { name: "finds-3", before: { rank: 2 }, after: { rank: 1 } },
    { name: "finds-6", before: { rank: 1 }, after: { rank: 2 } },
  ]);
  expect(await task.order()).toEqual(["finds-6", "finds-3"]);
  expect(String((await task.team.get(`${task.board}/gold`)).bytes)).toBe(FILES["gold.tsv"]);

  ok(await task.organizer.post(`${task.path}/correction/apply`));
  expect(await task.order()).toEqual(["finds-3", "finds-6"]);
  expect((await task.leaderboard()).corrections).toEqual([site.clock.now().toISOString()]);
  expect(String((await task.team.get(`${task.board}/gold`)).bytes)).toBe(CORRECTED["gold.tsv"]);
});

test("discarding puts the task's files and options back", async () => {
  const task = await taskWithRuns();
  const before = ok(await task.organizer.get(`${task.path}/document`));
  const byRecall = { subtasks: { ner: { ...NER, score: { extends: "symptemist/ner", primary: "recall" } } } };
  ok(await task.push({}, byRecall, CORRECTED));
  ok(await task.organizer.delete(`${task.path}/correction`));
  expect(await task.staged()).toEqual([]);
  expect(ok(await task.organizer.get(`${task.path}/document`))).toEqual(before);
});

test("scoring again never changes a run's status, even where the new checks would reject it", async () => {
  const task = await taskWithRuns();
  const relabelled = { subtasks: { ner: { score: { kind: "mentions", labels: ["SIGNO"] } } } };
  ok(await task.push({}, relabelled, { "gold.tsv": FILES["gold.tsv"].replaceAll("SINTOMA", "SIGNO") }));
  await expect
    .poll(async () => (await task.organizer.post(`${task.path}/correction/apply`)).status, PATIENTLY)
    .toBe(200);
  expect(ok(await task.organizer.get(`${task.board}/runs`)).runs).toMatchObject(
    Array(2).fill({ status: "accepted", result: { metrics: { f1: 0 } } }),
  );
});

test("uploads that race with applying all end up scored against the new gold", async () => {
  const task = await taskWithRuns({ runs: 30 });
  ok(await task.push({ runs: 30 }, {}, CORRECTED));
  await expect.poll(task.staged, PATIENTLY).toMatchObject([{ waiting: 0 }]);
  const uploads = Array.from({ length: 12 }, (_, index) =>
    task.team.upload(`${task.board}/runs?wait=60`, runFinding(3, index + 1)),
  );
  await expect
    .poll(async () => (await task.organizer.post(`${task.path}/correction/apply`)).status, {
      ...PATIENTLY,
      interval: 1,
    })
    .toBe(200);
  await Promise.all(uploads);
  const { rows, unscored } = await task.leaderboard();
  expect(unscored).toBe(0);
  expect(rows.filter((row) => row.name === "run").map((row) => row.metrics.fn)).toEqual(Array(12).fill(1));
});

test("new training data changes no score, so it is applied with no organizer and the baseline is built again", async () => {
  const more = { subtasks: { ner: { ...NER, baselines: ["vocabulary-transfer"] } } };
  const task = await taskWithRuns({}, more);
  const found = async () =>
    (await task.leaderboard()).rows.filter((row) => row.kind === "baseline").map((row) => row.metrics.tp);
  await expect.poll(found, PATIENTLY).toEqual([3]);
  expect(ok(await task.organizer.get(`${task.path}/baselines`)).baselines).toMatchObject([
    { name: "vocabulary-transfer", status: "ready" },
  ]);
  ok(await task.push({}, more, { "train.tsv": FILES["train.tsv"].split("\n").slice(0, 2).join("\n") }));
  await expect.poll(found, PATIENTLY).toEqual([2]);
  expect(await task.staged()).toEqual([]);
});

test("changing the gold changes no baseline's run", async () => {
  const more = { subtasks: { ner: { ...NER, baselines: ["vocabulary-transfer", "fuzzy-transfer", "tagger"] } } };
  const hashes = async (task) => {
    const listed = async () => ok(await task.organizer.get(`${task.board}/runs?kind=baseline`)).runs;
    await expect.poll(async () => (await listed()).length, PATIENTLY).toBe(3);
    return Object.fromEntries((await listed()).map((run) => [run.name, run.sha256]));
  };
  expect(await hashes(await site.task({}, more, CORRECTED))).toEqual(await hashes(await site.task({}, more)));
});

/** Makes the board look as an older scorer left it. */
async function age(task, f1) {
  const { db } = site.context;
  const [{ id }] = await db
    .update(tasks)
    .set({ revision: sql`gen_random_uuid()` })
    .where(eq(tasks.slug, task.slug))
    .returning();
  const [board] = await db.select().from(boards).where(eq(boards.taskId, id));
  await db
    .update(boards)
    .set({ reference: { ...board.reference, scorer: "0", hash: "older" } })
    .where(eq(boards.id, board.id));
  for (const { id: runId } of await db.select().from(runs).where(eq(runs.boardId, board.id))) {
    const [{ result }] = await db.select().from(evaluations).where(eq(evaluations.runId, runId));
    const metrics = { ...result.metrics, f1: f1 ?? result.metrics.f1 };
    await db
      .update(evaluations)
      .set({ reference: "older", result: { ...result, metrics } })
      .where(eq(evaluations.runId, runId));
  }
  await adoptThisVersion(site.context);
}

test("a new scorer version is applied at once where no score changes", async () => {
  const task = await taskWithRuns();
  await age(task);
  await expect.poll(task.staged, PATIENTLY).toEqual([]);
  expect(await task.leaderboard()).toMatchObject({ corrections: [], rows: [{ score: 1 }, { score: f1Finding(3) }] });
});

test("one that changes a score waits, and new runs get their verdict but stay off the leaderboard", async () => {
  const task = await taskWithRuns();
  await age(task, 0.5);
  expect(ok(await task.team.upload(`${task.board}/runs?wait=60`, runFinding(1))).status).toBe("accepted");
  await expect.poll(task.staged, PATIENTLY).toMatchObject([{ waiting: 0, changesScores: true }]);
  expect(await task.leaderboard()).toMatchObject({ unscored: 1, rows: [{ score: 0.5 }, { score: 0.5 }] });
  expect(ok(await task.organizer.get(`${task.path}/correction`)).discardable).toBe(false);
  expect(refusal(await task.organizer.delete(`${task.path}/correction`))).toEqual([409, "new-scorer"]);
  await task.reach("close");
  expect(refusal(await task.act("publish"))).toEqual([409, "runs-not-scored"]);
  ok(await task.organizer.post(`${task.path}/correction/apply`));
  await task.reach("publish");
  expect((await task.leaderboard()).rows.map((row) => row.score)).toEqual([1, f1Finding(3), f1Finding(1)]);
});
