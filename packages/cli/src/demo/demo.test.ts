import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Client, ok } from "../../../../test/site/client.ts";
import { actingAs, goldrunJson, spawnDemo } from "../../../../test/site/command.ts";
import { scratchFolder } from "../../../../test/site/scratch-folder.ts";

test("the demo has a finished task and an open one, heeds no setting, and leaves nothing behind", async () => {
  const { path } = scratchFolder();
  const demo = await spawnDemo({ cwd: path, env: { TMPDIR: path, DATABASE_URL: "unusable", GOLDRUN_DATA: "kept" } });
  onTestFinished(async () => void (await demo.stop()));
  for (const subtask of ["entities", "linking"]) {
    const { rows } = ok(await new Client(demo.url).get(`/tasks/${demo.finishedTask}/subtasks/${subtask}/leaderboard`));
    const sorts = rows.map((row: { kind: string; timing: string }) => (row.kind === "run" ? row.timing : row.kind));
    expect(new Set(sorts)).toEqual(new Set(["on-time", "late", "baseline"]));
  }
  const [member, organizer] = [demo.team, demo.organizer].map(({ token }) => new Client(demo.url, token));
  const board = `/tasks/${demo.finishedTask}/subtasks/entities`;
  expect(ok(await member.get(`${board}/intervals?wait=60`)).runs.length).toBeGreaterThan(5);
  const own = ok(await member.get(`${board}/runs`)).runs.find((run) => run.status === "accepted");
  expect(ok(await member.get(`/runs/${own.id}/errors?wait=60`)).errors.counts.missed).toBeGreaterThan(0);
  expect(ok(await organizer.get(`/tasks/${demo.finishedTask}/report?wait=60`)).report.sections).toHaveLength(4);
  ok(await new Client(demo.url).post("/tokens", { email: demo.organizer.email, password: demo.organizer.password }));
  const team = actingAs(new Client(demo.url, demo.team.token));
  const run = await goldrunJson(["submit", demo.openTask, join(demo.samples, "good.tsv")], team);
  expect(run).toMatchObject({ timing: "on-time", result: { metrics: { tp: 21, fp: 2, fn: 5 } } });

  expect(await demo.stop("SIGINT")).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(path)).toEqual([]);
});
