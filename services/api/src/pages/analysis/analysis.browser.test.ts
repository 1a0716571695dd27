import { afterAll, expect, test } from "vitest";
import { inspect, testBrowser } from "../../../../../test/site/browser.ts";
import { ok } from "../../../../../test/site/client.ts";
import { GOLD, table } from "../../../../../test/site/invented-task.ts";
import { testSite } from "../../../../../test/site/test-site.ts";

const site = await testSite();
const browser = await testBrowser(site);
afterAll(async () => {
  await browser.close();
  await site.close();
});

const NAME = "R&D_50% <b>";

test("a reader compares runs, a team reads its errors, and an organizer votes and makes the report", async () => {
  const task = await site.task();
  await task.reach("open");
  const entries = [];
  for (const [name, right] of Object.entries({ [NAME]: 5, Second: 3, Third: 1 })) {
    const team = await task.team(name);
    const content = table([...GOLD.slice(0, right), ["note-3", "tos"], ["note-4", "fiebre"]]);
    entries.push({ team, run: ok(await team.upload(`${task.board}/runs?wait=60&name=crf`, content)) });
  }
  await task.reach("close", "publish", "release-gold");

  const reader = await browser.open();
  await reader.goto(`${task.board}/leaderboard`);
  await reader.getByRole("link", { name: "Compare two runs" }).click();
  await reader.getByText(`The lead of ${NAME}: crf over Second: crf`).waitFor();
  await reader.getByLabel("Another").selectOption({ index: 2 });
  await reader.getByRole("button", { name: "Compare" }).click();
  await reader.getByText("over Third: crf").waitFor();
  await inspect(reader, "compare");

  const member = await browser.open(entries[0].team);
  await member.goto(`/runs/${entries[0].run.id}/errors`);
  await member.getByRole("table", { name: "Kinds of error" }).waitFor();
  await inspect(member, "errors");
  await member.getByRole("link", { name: "note-3" }).click();
  await member.locator(".marked-text").waitFor();
  expect(await member.locator(".marked-text mark").allTextContents()).toEqual(["tos", "mareo"]);
  await inspect(member, "marked-document");

  const organizer = await browser.open(task.organizer);
  await organizer.goto(`${task.path}/manage/analysis`);
  await inspect(organizer, "analysis");
  await organizer.getByRole("link", { name: "ner", exact: true }).click();
  await organizer.getByRole("button", { name: "Leave out Third: crf" }).click();
  await organizer.getByRole("table", { name: "Gold that both teams missed" }).waitFor();
  await inspect(organizer, "board-analysis");
  await organizer.getByRole("button", { name: "Make the corpus" }).click();
  await organizer.getByText("1 annotation, each with its votes").waitFor();
  await inspect(organizer, "silver");
  await organizer.goto(`${task.board}/silver`);
  expect(await organizer.getByLabel("Votes needed, of 2").inputValue()).toBe("2");

  await organizer.goto(`${task.path}/manage/analysis`);
  await site.withoutWorker(async () => {
    await organizer.getByRole("link", { name: "Make the report" }).click();
    await organizer.getByRole("progressbar").waitFor();
    await inspect(organizer, "report-waiting");
  });
  const downloading = organizer.waitForEvent("download");
  await organizer.getByRole("link", { name: "Download the zip" }).click();
  expect((await downloading).suggestedFilename()).toBe(`${task.slug}-report.zip`);
  expect(await organizer.locator("main b").count()).toBe(0);
  await organizer.getByRole("rowheader", { name: NAME }).first().waitFor();
  await inspect(organizer, "report");
}, 120_000);
