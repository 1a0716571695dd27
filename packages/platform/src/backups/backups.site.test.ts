import { mkdtemp, open, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrations } from "@goldrun/backends";
import { sql } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { Client, ok, refusal, sha256 } from "../../../../test/site/client.ts";
import { actingAs, goldrun } from "../../../../test/site/command.ts";
import { FILES, runFinding } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { contentsOfBoard } from "../../../../test/site/site-contents.ts";
import { PASSWORD, testSite } from "../../../../test/site/test-site.ts";
import { verifySomeBlobs } from "../files/verify-blobs.ts";
import { bytesOf, entryOf, readArchive, writeArchive } from "./archive.ts";
import { type Backup, readBackup } from "./format.ts";
import { restoreBackup } from "./restore-backup.ts";
import { scheduledBackups } from "./scheduled-backups.ts";
import { withStagedRows } from "./staging.ts";
import { writeBackup } from "./write-backup.ts";

const [from, to, empty] = await Promise.all([testSite(), testSite(), testSite()]);
const folder = await mkdtemp(join(tmpdir(), "goldrun-backups-"));
afterAll(() => Promise.all([from.close(), to.close(), empty.close(), rm(folder, { recursive: true })]));

const administrator = await from.person({ administrator: true });
// What a deleted task leaves behind is in every backup below.
const deleted = await from.task();
ok(await deleted.organizer.delete(deleted.path));
const there = ({ token }: Client) => new Client(to.url, token);
const backupFile = join(folder, "site.tar");

async function campaign(phase: object = {}) {
  const task = await from.task(phase);
  await task.reach("open");
  const team = await task.team();
  // The last is rejected.
  for (const run of [runFinding(3), runFinding(5), `${runFinding(1)}note-9\t\\u0000 "é\tx\n`]) {
    ok(await team.upload(`${task.board}/runs?wait=60`, run));
  }
  return { ...task, team };
}

async function withFile<Result>(bytes: Uint8Array, use: (file: Awaited<ReturnType<typeof open>>) => Promise<Result>) {
  await writeFile(join(folder, "given.tar"), bytes);
  const file = await open(join(folder, "given.tar"));
  return use(file).finally(() => file.close());
}

const withBackup = <Result>(bytes: Uint8Array, use: (backup: Backup) => Promise<Result>) =>
  withFile(bytes, async (file) => use(await readBackup(file)));

/** With a right checksum, as someone who edits a backup on purpose would give it. Null drops an entry. */
const edited = (bytes: Uint8Array, edit: (name: string, text: string) => string | null) =>
  withFile(bytes, async (file) => {
    const entries = [];
    for (const { name, chunks } of await readArchive(file)) {
      const text = edit(name, (await bytesOf(chunks())).toString("latin1"));
      if (text !== null) entries.push(entryOf(name, Buffer.from(text, "latin1")));
    }
    return bytesOf(writeArchive(entries, new Date(0)));
  });

const restore = (bytes: Uint8Array) => withBackup(bytes, (backup) => restoreBackup(to.context, backup));

describe("a site's backup", async () => {
  const task = await campaign({ closes: from.clock.inMinutes(10), publishes: from.clock.inMinutes(20) });
  await from.context.db.execute(sql`update runs set answers = ${JSON.stringify({ odd: "\0 \ud800 é" })}`);
  const before = await contentsOfBoard(task.organizer, task.board);

  test("is the administrator's alone, is private on disk, and is in the audit log", async () => {
    expect(refusal(await task.organizer.post("/site/backup"))).toEqual([403, "forbidden"]);
    expect(await goldrun(["backup", "--out", backupFile], actingAs(administrator))).toMatchObject({ status: 0 });
    expect((await stat(backupFile)).mode & 0o077).toBe(0);
    const logged = await from.context.db.execute(sql`select from audit_entries where action = 'downloadBackup'`);
    expect(logged.rows).toHaveLength(1);
  });

  test.each([
    ["rows that refer to nothing", (name: string, text: string) => (name.includes("/teams/") ? null : text)],
    ["an unknown column", (_: string, text: string) => text.replace('"affiliation"', '"x\\"; drop table runs"')],
    ["a blob under another's hash", (_: string, text: string) => text.replace(/^filename/, "x")],
  ])("with %s is refused, and leaves nothing", async (_, edit) => {
    await expect(restore(await edited(await readFile(backupFile), edit))).rejects.toMatchObject({ code: "bad-backup" });
    expect((await to.context.db.execute(sql`select from accounts`)).rows).toEqual([]);
    for await (const blob of to.context.blobs.list()) expect.fail(`${blob.sha256} was left`);
  });

  test("from a version that this one does not know is refused", async () => {
    const newer = await edited(await readFile(backupFile), (_, text) => text.replace('"migration":', '"migration":-'));
    await expect(restore(newer)).rejects.toMatchObject({ code: "newer-backup" });
  });

  test("goes through the migrations that came after it", async () => {
    const later = { folderMillis: Number.MAX_SAFE_INTEGER, sql: ['alter table "public"."runs" rename name to title'] };
    const titles = await withBackup(await readFile(backupFile), (backup) =>
      to.context.db.transaction((tx) =>
        withStagedRows(tx, backup, () => tx.execute(sql`select title from runs`), [...migrations(), later]),
      ),
    );
    expect(titles.rows).toEqual(Array(3).fill({ title: "run" }));
  });

  test("restores with the same leaderboard, runs, files, tokens and passwords, and only once", async () => {
    await restore(await readFile(backupFile));
    expect(await contentsOfBoard(there(task.organizer), task.board)).toEqual(before);
    ok(await to.visitor.post("/tokens", { email: task.team.email, password: PASSWORD }));
    const { id } = ok(await there(task.team).upload(`${task.board}/runs?wait=60`, runFinding(6)));
    expect(ok(await there(task.organizer).get(`${task.board}/leaderboard`)).rows[0].runId).toBe(id);
    await expect(restore(await readFile(backupFile))).rejects.toMatchObject({ code: "not-empty" });
  });

  test("releases nothing on schedule, and says so, until the administrator resumes", async () => {
    to.clock.advance(30);
    expect(refusal(await to.visitor.get(`${task.board}/leaderboard`))).toEqual([403, "not-published"]);
    expect(ok(await to.visitor.get("/site/pause"))).toEqual({ site: true, tasks: [task.slug] });
    expect((await new PageClient(to.url).get("/")).html).toContain("is paused");
    expect(refusal(await there(task.organizer).post("/site/resume"))).toEqual([403, "forbidden"]);

    expect((await (await PageClient.of(to, administrator)).post("/admin/resume")).status).toBe(303);
    ok(await to.visitor.get(`${task.board}/leaderboard`));
    expect((await new PageClient(to.url).get("/")).html).not.toContain("is paused");
  });
});

describe("a task's export", () => {
  const exported = async (task: { organizer: Client; path: string }) =>
    (await task.organizer.post(`${task.path}/export`)).bytes;
  const importing = (bytes: Uint8Array, query = "") => there(administrator).upload(`/site/imports${query}`, bytes);

  test("holds that task alone, with no credential and no check, and moves it to another site", async () => {
    const task = await campaign();
    ok(await task.team.upload(`${task.board}/checks`, "only checked"));
    const file = join(folder, "task.tar");
    expect(refusal(await task.team.post(`${task.path}/export`))).toEqual([403, "not-an-organizer"]);
    expect(await goldrun(["task", "export", task.slug, "--out", file], actingAs(task.organizer))).toMatchObject({
      status: 0,
    });
    const text = await readFile(file, "latin1");
    for (const secret of ["scrypt", sha256(task.team.token ?? ""), administrator.email, "only checked"]) {
      expect(text).not.toContain(secret);
    }

    expect(refusal(await there(task.team).upload("/site/imports", text))).toEqual([401, "bad-token"]);
    expect(await goldrun(["task", "import", file], actingAs(there(administrator)))).toMatchObject({ status: 0 });
    expect(await contentsOfBoard(there(administrator), task.board)).toEqual(
      await contentsOfBoard(task.organizer, task.board),
    );
    expect((await to.visitor.post("/tokens", { email: task.team.email, password: PASSWORD })).status).toBe(401);
    expect(ok(await to.visitor.get("/site/pause"))).toEqual({ site: false, tasks: [task.slug] });
    expect(refusal(await importing(await readFile(file)))).toEqual([409, "task-exists"]);
    expect(refusal(await importing(await readFile(backupFile)))).toEqual([422, "bad-backup"]);
  });

  test("gives an organizer's place to an account with the same address only when asked to", async () => {
    const task = await from.task();
    const account = { email: task.organizer.email, password: "another long password" };
    ok(await to.visitor.post("/accounts", { ...account, name: "Someone" }));
    const someone = new Client(to.url, ok(await to.visitor.post("/tokens", account)).token);
    expect(refusal(await importing(await exported(task)))).toEqual([409, "accounts-exist"]);
    ok(await importing(await exported(task), "?matchAccounts=true"));
    ok(await someone.get(`${task.board}/gold`));
  });

  test("cannot reach another task's gold by naming its hash", async () => {
    const own = `${FILES["gold.tsv"]}\n`;
    const bytes = await exported(await from.task({}, {}, { "gold.tsv": own }));
    const other = sha256(FILES["gold.tsv"]);
    for (const spelling of [other, `\\\\u00${other.charCodeAt(0).toString(16)}${other.slice(1)}`]) {
      const forged = await edited(bytes, (name, text) =>
        name.includes("/boards/") ? text.replaceAll(sha256(own), spelling) : text,
      );
      expect((await importing(forged)).body.detail).toContain("names files that it does not hold");
    }
  });
});

test("a finished task's results are saved as pages that link only to each other", async () => {
  const task = await campaign();
  const out = join(folder, "pages");
  const archive = () => goldrun(["task", "archive", task.slug, "--out", out], actingAs(task.organizer));
  expect(await archive()).toMatchObject({ status: 1, stderr: expect.stringContaining("is published yet") });
  await task.reach("close", "publish");
  expect(await archive()).toMatchObject({ status: 0 });

  const names = await readdir(out);
  const all = (await Promise.all(names.map((name) => readFile(join(out, name), "utf8")))).join();
  const links = [...all.matchAll(/(?:href|src)="([^"#]+)/g)].map(([, link]) => link);
  expect(links).toContain("leaderboard.ner.phase-test.csv");
  expect(links.filter((link) => !names.includes(link as string) && !link?.startsWith("http"))).toEqual([]);
  expect(all).toContain(task.team.name);
  for (const hidden of [task.team.email, "cefalea", "<script", "<form"]) expect(all).not.toContain(hidden);
});

test("backups are taken when due and pruned, and no other file is touched", async () => {
  const scheduled = join(folder, "scheduled");
  const settings = { ...from.context.settings, backups: { everyHours: 6, kept: 2 } };
  for (const hours of [0, 5, 1, 6]) {
    from.clock.advance(hours * 60);
    await scheduledBackups(scheduled).run({ ...from.context, settings });
    await writeFile(join(scheduled, "goldrun-by-hand.tar"), "");
  }
  const kept = ["goldrun-20300101T060000Z.tar", "goldrun-20300101T120000Z.tar", "goldrun-by-hand.tar"];
  expect((await readdir(scheduled)).sort()).toEqual(kept);

  // A site that has lost its data folder starts empty.
  await scheduledBackups(scheduled).run({ ...empty.context, settings, clock: () => new Date("2030-01-02T00:00Z") });
  expect(await readdir(scheduled)).toEqual(expect.arrayContaining([...kept, "goldrun-20300102T000000Z.tar"]));
});

describe("a lost blob", () => {
  const lost = sha256(runFinding(5));
  const naming = expect.stringContaining(lost);
  const read = async (path: string) => withBackup(await readFile(path), async (backup) => backup);

  test("is named by `verify` and by a backup, which keeps all the rest", async () => {
    expect(await goldrun(["verify"], actingAs(administrator))).toMatchObject({ status: 0 });
    await from.context.blobs.remove(lost);
    expect(await goldrun(["verify"], actingAs(administrator))).toMatchObject({ status: 1, stdout: naming });
    expect(await goldrun(["backup", "--out", backupFile], actingAs(administrator))).toMatchObject({
      status: 1,
      stderr: naming,
    });
    const backup = await read(backupFile);
    expect([backup.lost, backup.blobs.has(sha256(runFinding(3)))]).toEqual([[lost], true]);
  });

  test("stays in the older backup that the new one would have replaced", async () => {
    expect((await read(join(folder, "site-20300101T000000Z.tar"))).blobs.has(lost)).toBe(true);
  });

  test("is still known after a restore, and is backed up again once it is mended", async () => {
    await withBackup(await readFile(backupFile), (backup) => restoreBackup(empty.context, backup));
    expect((await verifySomeBlobs(empty.context)).faults).toMatchObject([{ sha256: lost, fault: "missing" }]);
    await empty.context.blobs.put(Buffer.from(runFinding(5)));
    expect(await withBackup(await bytesOf(writeBackup(empty.context)), async ({ blobs }) => blobs.has(lost))).toBe(
      true,
    );
  });

  test("of a task's own is asked for by the next push", async () => {
    const { organizer, path } = await from.task();
    const hashes = [sha256(FILES["gold.tsv"])];
    expect(ok(await organizer.post(`${path}/uploads/missing`, { hashes })).missing).toEqual([]);
    await from.context.blobs.remove(sha256(FILES["gold.tsv"]));
    expect(ok(await organizer.post(`${path}/uploads/missing`, { hashes })).missing).toEqual(hashes);
  });
});
