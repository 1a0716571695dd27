import { utimes, writeFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type TestBrowser, testBrowser } from "../../../../../test/site/browser.ts";
import { ok } from "../../../../../test/site/client.ts";
import { runFinding } from "../../../../../test/site/invented-task.ts";
import { scratchFolder } from "../../../../../test/site/scratch-folder.ts";
import { type TestSite, testSite } from "../../../../../test/site/test-site.ts";

let site: TestSite;
let browser: TestBrowser;

beforeAll(async () => {
  site = await testSite();
  browser = await testBrowser(site);
});

afterAll(async () => {
  try {
    await browser?.close();
  } finally {
    await site?.close();
  }
});

test.each([true, false])(
  "a slow verdict appears by itself, and the keyboard withdraws the run (JavaScript: %s)",
  async (javaScriptEnabled) => {
    const task = await site.task();
    await task.reach("open");
    const team = await task.team();
    const page = await browser.open(team, { javaScriptEnabled });
    const id = await site.withoutWorker(async () => {
      const run = ok(await team.upload(`${task.board}/runs`, runFinding(3)));
      await page.goto(`/runs/${run.id}`);
      await page.getByText("Received, and being scored").waitFor();
      return run.id;
    });
    await page.getByText("Its score stays hidden").waitFor();

    await page.getByRole("link", { name: "Replace" }).focus();
    for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByText("run is withdrawn.").waitFor();
    expect(ok(await team.get(`/runs/${id}`)).status).toBe("withdrawn");
  },
);

test("a file that is corrected after its check has to be chosen again, and then goes through", async () => {
  const task = await site.task();
  await task.reach("open");
  const page = await browser.open(await task.team());
  const path = scratchFolder().at("run.tsv");
  const check = async (verdict: string) => {
    await page.getByRole("button", { name: "Check only" }).click();
    await page.getByText(verdict).waitFor();
  };
  await page.goto(`${task.board}/upload`);
  await writeFile(path, "no table");
  await utimes(path, 1e9, 1e9);
  await page.getByLabel("File", { exact: true }).setInputFiles(path);
  await check("would be rejected");
  await writeFile(path, runFinding(3));
  await check("has changed or moved since you chose it");
  await page.getByLabel("File", { exact: true }).setInputFiles(path);
  await check("would be accepted");
  expect(await page.getByRole("alert").count()).toBe(0);
});
