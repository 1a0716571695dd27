import { eq } from "drizzle-orm";
import { unzipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { ok, refusal, sha256 } from "../../../../test/site/client.ts";
import { FILES, GOLD, NER, phaseOf, runFinding, table } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { testSite } from "../../../../test/site/test-site.ts";
import { cleanUp } from "../files/clean-up.ts";
import { teams } from "../tables.ts";

const site = await testSite();
afterAll(site.close);

const PATIENTLY = { timeout: 60_000 };
const WRONG_LABEL = runFinding(2).replaceAll("SINTOMA", "SIGNO");

async function openTask(phase = {}, more = {}, files = {}) {
  const task = await site.task(phase, more, files);
  await task.reach("open");
  const get = async (path: string) => ok(await task.organizer.get(`${task.path}${path}`));
  return { ...task, get, overview: () => get("/overview") };
}

describe("the overview", () => {
  test("says who downloaded, who has no accepted run, and what was wrong with their tries", async () => {
    const task = await openTask();
    const [idle, stuck, fine] = [await task.team("idle"), await task.team("stuck"), await task.team("fine")];
    ok(await stuck.get(`${task.board}/texts`));
    for (const team of [stuck, fine]) ok(await team.upload(`${task.board}/runs?wait=60`, WRONG_LABEL));
    ok(await fine.upload(`${task.board}/runs?wait=60`, runFinding(3)));
    const byName = Object.fromEntries((await task.overview()).teams.map((team) => [team.name, team]));
    expect(byName.idle).toMatchObject({ downloads: [], boards: [] });
    expect(byName.stuck).toMatchObject({
      downloads: [{ what: "test/ner/texts" }],
      boards: [{ runs: { accepted: 0, rejected: 1 }, lastRejection: { message: expect.stringContaining("SIGNO") } }],
    });
    expect(byName.fine.boards).toMatchObject([{ runs: { accepted: 1, rejected: 1 }, lastRejection: null }]);
    expect(refusal(await idle.get(`${task.path}/overview`))).toEqual([403, "not-an-organizer"]);
  });

  test("shows a failed run, the publication that it holds, and what comes next", async () => {
    const task = await openTask({ closes: site.clock.inMinutes(10), publishes: site.clock.inMinutes(20) });
    const team = await task.team();
    expect((await task.overview()).comingUp.map((event) => event.what)).toEqual(["closes", "publishes"]);
    const run = await site.withoutWorker(async () => {
      const queued = ok(await team.upload(`${task.board}/runs`, runFinding(3, 91)));
      await site.context.blobs.remove(queued.sha256);
      return queued;
    });
    ok(await team.get(`/runs/${run.id}?wait=60`));
    site.clock.advance(30);
    expect(await task.overview()).toMatchObject({
      failedRuns: { count: 1, newest: [{ id: run.id, fault: expect.stringContaining(run.sha256) }] },
      heldPublications: [{ phase: "test", reason: expect.stringContaining("still to be scored: 1") }],
      phases: [{ name: "test", next: "publishes" }],
    });
    // A zip that lacks a run must not look whole. The connection breaks, and where a proxy hides that, it does not open.
    const unzipped = task.organizer.get(`${task.path}/exports/runs.zip`).then(({ bytes }) => unzipSync(bytes));
    await expect(unzipped).rejects.toThrow();
  });

  test("counts the runs that wait for the organizers' own script", async () => {
    const task = await openTask({}, { subtasks: { ner: { score: "external" } } });
    const team = await task.team();
    const [run] = [ok(await team.upload(`${task.board}/runs`, "a")), ok(await team.upload(`${task.board}/runs`, "b"))];
    const score = { gold: sha256(FILES["gold.tsv"]), primary: "bleu", metrics: { bleu: 0.4 } };
    ok(await task.organizer.put(`/runs/${run.id}/score`, score));
    expect((await task.overview()).unscoredExternalRuns).toEqual([{ phase: "test", subtask: "ner", runs: 1 }]);
  });
});

describe("retrying", () => {
  test("a baseline that failed is built again", async () => {
    const train = `${FILES["train.tsv"]}\n\n\n`;
    const task = await openTask({}, {}, { "train.tsv": train });
    await site.withoutWorker(async () => {
      ok(await task.push({}, { subtasks: { ner: { ...NER, baselines: ["vocabulary-transfer"] } } }));
      await site.context.blobs.remove(sha256(train));
    });
    await expect.poll(task.overview, PATIENTLY).toMatchObject({ failedBaselines: [{ name: "vocabulary-transfer" }] });
    await site.context.blobs.put(Buffer.from(train));
    expect(ok(await task.organizer.post(`${task.path}/baselines/retry`))).toEqual({ retried: 1 });
    await expect.poll(() => task.get("/baselines"), PATIENTLY).toMatchObject({ baselines: [{ status: "ready" }] });
  });

  test("a run that could not be scored against new gold is scored again", async () => {
    const task = await openTask();
    const content = runFinding(3, 92);
    ok(await (await task.team()).upload(`${task.board}/runs?wait=60`, content));
    await site.context.blobs.remove(sha256(content));
    ok(await task.push({}, {}, { "gold.tsv": table(GOLD.slice(1)) }));
    await expect.poll(task.overview, PATIENTLY).toMatchObject({ stagedCorrections: [{ failed: 1 }] });
    await site.context.blobs.put(Buffer.from(content));
    expect(ok(await task.organizer.post(`${task.path}/correction/retry`))).toEqual({ retried: 1 });
    await expect.poll(task.overview, PATIENTLY).toMatchObject({ stagedCorrections: [{ failed: 0, waiting: 0 }] });
  });
});

describe("the preview of an action", () => {
  const seen = (preview) => preview.reveals.map(({ who, what, subtask }) => `${who} ${what} ${subtask}`);

  test("says who would see what, or why it cannot be done, and changes nothing", async () => {
    const task = await site.task({ scores: "own" });
    const preview = async (action: string) =>
      ok(await task.organizer.get(`${task.path}/phases/test/preview/${action}`));
    expect((await preview("publish")).refusal.code).toBe("out-of-order");
    expect(seen(await preview("open"))).toEqual(["admitted-teams texts ner", "admitted-teams own-scores ner"]);
    await task.reach("open");
    expect(seen(await preview("close"))).toEqual([]);
    await task.reach("close");
    expect(seen(await preview("publish"))).toEqual(["anyone scores ner"]);
    await task.reach("publish");
    expect(seen(await preview("release-gold"))).toEqual(["admitted-teams gold ner"]);
    expect((await preview("release-gold")).notes).toContainEqual(expect.stringContaining("anyone who registers"));
  });

  test("includes the overdue moments that the action would set off", async () => {
    const task = await openTask({ publishes: site.clock.inMinutes(5) });
    site.clock.advance(10);
    const preview = await task.get("/phases/test/preview/close");
    expect([preview.alsoHappens, seen(preview)]).toEqual([["publishes"], ["anyone scores ner"]]);
    await task.reach("close");
    ok(await site.visitor.get(`${task.board}/leaderboard`));
  });

  test("names a leak", async () => {
    const subtasks = { ner: NER, linking: { score: "symptemist/linking" } };
    const phases = { test: phaseOf({ ner: "gold.tsv" }), second: phaseOf({ linking: "gold.tsv" }) };
    const task = await openTask({}, { subtasks, phases });
    expect((await task.get("/phases/second/preview/open")).refusal.code).toBe("would-leak");
    await task.reach("close");
    const preview = await task.get("/phases/second/preview/open");
    expect(seen(preview)).toContain("admitted-teams mentions linking");
    expect(preview.notes.join()).toContain("test/ner are marked after-gold");
  });
});

test("announcements are public, newest first, and can be taken down; the audit log keeps both actions", async () => {
  const task = await openTask();
  const post = async (title: string) =>
    ok(await task.organizer.post(`${task.path}/announcements`, { title, text: "**Read** this." }));
  const first = await post("First");
  site.clock.advance(1);
  await post("Second");
  const titles = async () =>
    ok(await site.visitor.get(`${task.path}/announcements`)).announcements.map(({ title }) => title);
  expect(await titles()).toEqual(["Second", "First"]);
  const other = await site.task();
  expect((await other.organizer.delete(`${other.path}/announcements/${first.id}`)).status).toBe(404);
  ok(await task.organizer.delete(`${task.path}/announcements/${first.id}`));
  expect(await titles()).toEqual(["Second"]);

  const page = await task.get("/audit?limit=2");
  const next = await task.get(`/audit?limit=2&cursor=${page.nextCursor}`);
  expect([...page.entries, ...next.entries].map((entry) => entry.action)).toEqual([
    "removeAnnouncement",
    "postAnnouncement",
    "postAnnouncement",
    "openPhase",
  ]);
  const administrator = await site.person({ administrator: true });
  expect(ok(await administrator.get("/audit?action=postAnnouncement")).entries).toEqual([]);
  expect((await task.organizer.get("/audit")).status).toBe(403);
});

test("each of an organizer's downloads is in the audit log, and no team's or refused one", async () => {
  const task = await openTask();
  const team = await task.team();
  const run = ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(1)));
  const downloads = {
    downloadGold: `${task.board}/gold`,
    downloadTaskFile: `${task.path}/uploads/${sha256(FILES["gold.tsv"])}`,
    downloadRun: `/runs/${run.id}/file`,
    downloadRunErrors: `/runs/${run.id}/errors.csv`,
    exportTeams: `${task.path}/exports/teams.csv`,
    exportRuns: `${task.path}/exports/runs.csv`,
    exportRunFiles: `${task.path}/exports/runs.zip`,
    exportTaskFolder: `${task.path}/exports/task.zip`,
  };
  for (const path of Object.values(downloads)) {
    ok(await task.organizer.get(path));
    await team.get(path);
  }
  expect((await task.organizer.get(`${task.board}/mentions`)).status).toBe(404);
  const entries = (await task.get("/audit?limit=9")).entries.toReversed();
  expect(entries.map((entry) => entry.action)).toEqual(["submitRun", ...Object.keys(downloads)]);
  expect(entries[1].details).toMatchObject({ subtask: "ner", file: "gold.tsv" });
});

test("runs are listed, and exported under safe and distinct names; no cell becomes a formula", async () => {
  const task = await openTask({}, { runQuestions: ["Data?"] });
  const [one, two] = [await task.team("a b"), await task.team("A_b")];
  await site.context.db.update(teams).set({ affiliation: "=1+1" }).where(eq(teams.id, one.teamId));
  const sent = [
    [one, "../../up", runFinding(1)],
    [one, "up", runFinding(2)],
    [two, "=nul", runFinding(3)],
    [two, "bad", WRONG_LABEL],
  ] as const;
  for (const [team, name, content] of sent)
    ok(await team.upload(`${task.board}/runs?wait=60`, content, "x.tsv", { name, "answers.0": "None, really" }));

  const page = await task.get("/runs?limit=3");
  const rest = await task.get(`/runs?cursor=${page.nextCursor}`);
  expect([...page.runs, ...rest.runs].map((run) => run.name)).toEqual(["bad", "=nul", "up", "../../up"]);
  expect(await task.get("/runs?status=accepted&team=a_b")).toMatchObject({ total: 1, runs: [{ score: 2 / 3 }] });

  const file = async (name: string) => (await task.organizer.get(`${task.path}/exports/${name}`)).bytes;
  const { "runs.csv": contents, ...files } = unzipSync(await file("runs.zip"));
  expect(Object.entries(files).map(([path, bytes]) => [path, sha256(bytes)])).toEqual(
    [
      "accepted/test/ner/a_b/up.tsv",
      "accepted/test/ner/a_b/up-2.tsv",
      "accepted/test/ner/A_b-2/_nul.tsv",
      "rejected/test/ner/A_b-2/bad.tsv",
    ].map((path, index) => [path, sha256(sent[index][2])]),
  );
  expect(String(Buffer.from(contents))).toMatch(/\naccepted\/test\/ner\/A_b-2\/_nul.tsv,.*,A_b,'=nul,accepted,/);
  expect(String(await file("runs.csv"))).toMatch(/,Data\?\r\n.*,"None, really"\r\n/);
  expect(String(await file("teams.csv"))).toMatch(new RegExp(`\na b,.*,'=1\\+1,.*,${one.email},.*,2,0\r\n`));
});

test("the dashboard neither waits for forgotten summaries nor says that all is well", async () => {
  const task = await site.task();
  const browser = await PageClient.of(site, task.organizer);
  const dashboard = async () => (await browser.get(`${task.path}/manage`)).html;
  site.clock.advance(25 * 60);
  await cleanUp(site.context);
  const unready = await site.withoutWorker(dashboard);
  expect(unready).toContain("have to be read again");
  expect(unready).not.toContain("Nothing needs your attention");
  expect((await browser.get(`${task.path}/manage/setup`)).status).toBe(200);
  expect(await dashboard()).toContain("Nothing needs your attention");
});
