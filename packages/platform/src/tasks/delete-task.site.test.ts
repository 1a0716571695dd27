import { Readable } from "node:stream";
import { eq, getTableColumns, getTableName } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { ok, refusal, sha256 } from "../../../../test/site/client.ts";
import { FILES, GOLD, inventedTask, runFinding, table } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { testSite } from "../../../../test/site/test-site.ts";
import { authenticate } from "../access/actor.ts";
import { allTables } from "../backups/holdings.ts";
import { callUseCase } from "../calls/call.ts";
import { cleanUp } from "../files/clean-up.ts";
import { submitRun } from "../runs/submit-run.ts";
import { tasks } from "./tables.ts";

const site = await testSite();
const { db, blobs } = site.context;
afterAll(site.close);

const slugs = async () => ok(await site.visitor.get("/tasks")).tasks.map(({ slug }) => slug);

test("a deleted task leaves only its audit log, and gives its slug back", async () => {
  const gold = table(GOLD.slice(1));
  const task = await site.task({}, { agreement: "terms.md" }, { "gold.tsv": gold, "terms.md": "Be fair." });
  const [team, { organizer }] = [await task.team(), task];
  await task.reach("open");
  ok(await team.post(`${task.path}/team/agreement`, { version: sha256("Be fair.") }));
  ok(await team.get(`${task.board}/files/train.tsv`));
  for (const who of [team, organizer]) ok(await who.post(`${task.path}/invitations`));
  ok(await organizer.put(`${task.path}/phases/test/extensions/${team.name}`, { closes: site.clock.inMinutes(5) }));
  ok(await organizer.post(`${task.path}/announcements`, { title: "News", text: "None." }));
  ok(await organizer.upload(`${task.board}/baselines?wait=60`, runFinding(1)));
  const [{ id }] = await db.select().from(tasks).where(eq(tasks.slug, task.slug));

  expect(refusal(await team.delete(task.path))).toEqual([403, "not-an-organizer"]);
  expect(ok(await organizer.delete(task.path))).toMatchObject({ slug: task.slug, teams: 1 });
  expect(await slugs()).not.toContain(task.slug);
  for (const path of [task.path, `/tasks/${id}`]) expect((await organizer.get(path)).status).toBe(404);

  site.clock.advance(25 * 60);
  await cleanUp(site.context);
  await expect(blobs.open(sha256(gold))).rejects.toThrow();
  const holding = [];
  for (const each of allTables()) {
    const { taskId } = getTableColumns(each);
    if (taskId && (await db.$count(each, eq(taskId, id))) > 0) holding.push(getTableName(each));
  }
  expect(holding).toEqual(["audit_entries"]);
  const { entries } = ok(await (await site.person({ administrator: true })).get("/audit"));
  expect(entries[0]).toMatchObject({ action: "deleteTask", details: { slug: task.slug } });
  expect(entries.map(({ action }) => action)).toContain("openPhase");

  ok(await organizer.push(inventedTask(task.slug), FILES));
  expect(ok(await organizer.get(`${task.path}/teams`)).teams).toEqual([]);
});

test("a team's run, even a rejected one, keeps its task; none is lost to a deletion at the same time", async () => {
  const task = await site.task();
  await task.reach("open");
  const run = ok(await (await task.team()).upload(`${task.board}/runs?wait=60`, "nonsense"));
  expect([run.status, refusal(await task.organizer.delete(task.path))]).toEqual(["rejected", [409, "has-runs"]]);

  const raced = await site.task();
  await raced.reach("open");
  const upload = (await raced.team()).upload(`${raced.board}/runs`, runFinding(1));
  const statuses = (await Promise.all([upload, raced.organizer.delete(raced.path)])).map(({ status }) => status);
  expect(statuses).toBeOneOf([
    [201, 409],
    [404, 200],
  ]);
});

test("an upload that outlasts its task is no run of a new task with that slug", async () => {
  const task = await site.task();
  await task.reach("open");
  const team = await task.team();
  const caller = { actor: await authenticate(site.context, "token", team.token), address: "" };
  const upload = callUseCase(site.context, caller, submitRun, { task: task.slug, subtask: "ner" }, async (store) => {
    await store("run.tsv", Readable.from([Buffer.from(runFinding(2, 3))]));
    ok(await task.organizer.delete(task.path));
    ok(await task.push());
    await task.reach("open");
    ok(await team.post(`${task.path}/teams`, { name: "Again", affiliation: "An invented lab", country: "ES" }));
    return {};
  });
  await expect(upload).rejects.toMatchObject({ status: 404 });
});

test("a deleted task's export is refused with the reason", async () => {
  const task = await site.task();
  const { bytes } = await task.organizer.post(`${task.path}/export`);
  ok(await task.organizer.delete(task.path));
  const administrator = await site.person({ administrator: true });
  expect(refusal(await administrator.upload("/site/imports", bytes))).toEqual([409, "task-deleted"]);
});

test("the page deletes a task only once its short name is typed", async () => {
  const task = await site.task();
  const browser = await PageClient.of(site, task.organizer);
  const address = `${task.path}/manage/setup/delete`;
  const send = async (slug) =>
    browser.send(address, new URLSearchParams({ _csrf: await browser.formToken(), _form: address, slug }));
  expect((await send("another")).html).toContain("That is not its short name.");
  expect(await slugs()).toContain(task.slug);
  expect((await send(task.slug)).location).toBe("/");
  expect(await slugs()).not.toContain(task.slug);
});
