import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freshEnvironment } from "@goldrun/backends/testing";
import { expect, onTestFinished, test } from "vitest";
import { Client, ok, sha256 } from "../site/client.ts";
import { actingAs, goldrun, goldrunJson, spawnServe } from "../site/command.ts";
import { FILES, inventedTask, runFinding } from "../site/invented-task.ts";
import { contentsOfBoard } from "../site/site-contents.ts";

const [CLOSED, BUSY] = ["/tasks/closed/subtasks/ner", "/tasks/busy/subtasks/ner"];

async function place(size: "embedded" | "servers") {
  const { env, remove } = await freshEnvironment(size);
  onTestFinished(remove);
  async function serve() {
    const site = await spawnServe(env);
    onTestFinished(async () => void (await site.stop()));
    return site;
  }
  return { env, serve };
}

test("a backup taken under load goes from embedded to servers and back", { timeout: 300_000 }, async () => {
  const folder = await mkdtemp(join(tmpdir(), "goldrun-growing-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, "site.tar");
  let site = await (await place("embedded")).serve();
  const administrator = await site.administrator();
  for (const slug of ["closed", "busy"]) {
    const more = { subtasks: { ner: { ...inventedTask(slug).subtasks.ner, baselines: ["vocabulary-transfer"] } } };
    ok(await administrator.push(inventedTask(slug, { runs: 1000 }, more), FILES));
    ok(await administrator.post(`/tasks/${slug}/phases/test/open`));
  }
  const [early, busy] = [await site.team("closed", "early"), await site.team("busy", "busy")];
  const here = ({ token }: Client) => new Client(site.url, token);
  // One is too large to be held in memory on its way.
  for (const run of [runFinding(2), runFinding(4) + `${" ".repeat(999)}\n`.repeat(9000)]) {
    ok(await early.upload(`${CLOSED}/runs?wait=60`, run));
  }
  await expect
    .poll(async () => ok(await administrator.get(`${CLOSED}/leaderboard`)).rows, { timeout: 60_000 })
    .toHaveLength(3);
  const contents = await contentsOfBoard(administrator, CLOSED);

  let sent = 0;
  const answered: string[] = [];
  const upload = async () => answered.push(ok(await here(busy).upload(`${BUSY}/runs`, runFinding(3, sent++))).id);

  const last = await place("embedded");
  for (const next of [await place("servers"), last]) {
    await Promise.all([upload(), upload()]);
    const before = [...answered];
    let backingUp = true;
    const load = [1, 2, 3].map(async () => {
      while (backingUp && sent < 800) await upload();
    });
    await goldrunJson(["backup", "--out", file], actingAs(here(administrator))).finally(() => {
      backingUp = false;
    });
    await Promise.all(load);
    await site.stop();

    await goldrunJson(["restore", file], next);
    site = await next.serve();
    expect(await contentsOfBoard(here(administrator), CLOSED)).toEqual(contents);
    const { runs } = ok(await here(busy).get(`${BUSY}/runs?limit=1000`));
    answered.splice(0, answered.length, ...runs.map((run: { id: string }) => run.id));
    expect(answered).toEqual(expect.arrayContaining(before));
    for (const run of runs) {
      expect(ok(await here(busy).get(`/runs/${run.id}?wait=60`)).status).toBe("accepted");
      expect(sha256((await here(busy).get(`/runs/${run.id}/file`)).bytes)).toBe(run.sha256);
    }
  }

  // An operator who has only the folder.
  expect((await goldrun(["backup", "--out", file], last)).stderr).toContain("A running site has this data folder");
  await site.stop();
  expect(await goldrunJson(["backup", "--out", file], last)).toMatchObject({ lost: [] });
  expect(await goldrunJson(["verify"], last)).toMatchObject({ faults: [] });
  expect(await goldrun(["restore", file], last)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already has"),
  });
  expect((await goldrun(["backup", "--out", file, "--data", join(folder, "typo")])).stderr).toContain(
    "There is no site in",
  );
});
