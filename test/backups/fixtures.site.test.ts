import { open, readdir, readFile } from "node:fs/promises";
import { adoptThisVersion, readBackup, restoreBackup } from "@goldrun/platform";
import { expect, onTestFinished, test } from "vitest";
import { Client, ok, sha256 } from "../site/client.ts";
import { PASSWORD, testSite } from "../site/test-site.ts";

const FIXTURES = new URL("fixtures/", import.meta.url);

test.each(await readdir(FIXTURES))("a backup made by version %s restores", async (version) => {
  const { board, rows, runs } = JSON.parse(await readFile(new URL(`${version}/expected.json`, FIXTURES), "utf8"));
  const site = await testSite();
  onTestFinished(site.close);
  const file = await open(new URL(`${version}/site.tar`, FIXTURES));
  await restoreBackup(site.context, await readBackup(file)).finally(() => file.close());
  await adoptThisVersion(site.context);

  expect(ok(await site.visitor.get(`${board}/leaderboard`)).rows).toMatchObject(rows);
  for (const run of runs) {
    expect(sha256((await new Client(site.url, run.token).get(`/runs/${run.id}/file`)).bytes)).toBe(run.sha256);
  }
  ok(await site.visitor.post("/tokens", { email: runs[0].email, password: PASSWORD }));
});
