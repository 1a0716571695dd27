import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { inspect, type TestBrowser, testBrowser } from "../../../../test/site/browser.ts";
import { sha256 } from "../../../../test/site/client.ts";
import { spawnDemo } from "../../../../test/site/command.ts";
import { zipOf } from "../../../../test/site/invented-task.ts";

let demo: Awaited<ReturnType<typeof spawnDemo>>;
let browser: TestBrowser;

beforeAll(async () => {
  demo = await spawnDemo();
  browser = await testBrowser(demo);
});

afterAll(async () => {
  try {
    await browser?.close();
  } finally {
    await demo?.stop();
  }
});

const sample = (name: string) => join(demo.samples, name);
const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first().click();
const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

/** Two forms, from the task's link to the page where a run is uploaded. */
async function enterTask(page: Page, team: string) {
  await page.goto(`/tasks/${demo.openTask}`);
  await see(page, "Invented rows");
  await follow(page, "Sign up to take part");
  await page.getByLabel("Your name").fill("A newcomer");
  await page.getByLabel("E-mail address").fill(`${team}@example.org`);
  await page.getByLabel("Password").fill("seven quiet herons");
  await press(page, "Sign up");
  await page.getByLabel("Team name").fill(team);
  await page.getByLabel("Affiliation").fill("An invented lab");
  await page.getByLabel("Country").selectOption("ES");
  await press(page, "Register the team");
  await follow(page, "Upload a run");
}

test.each([true, false])(
  "a newcomer has an accepted run after three forms (JavaScript: %s)",
  async (javaScriptEnabled) => {
    const page = await browser.open(undefined, { javaScriptEnabled });
    const look = async (name: string) => javaScriptEnabled && (await inspect(page, name));
    const posted: string[] = [];
    page.on("request", (request) => request.method() === "POST" && posted.push(request.url()));
    const team = `newcomers-${javaScriptEnabled ? "on" : "off"}`;
    await enterTask(page, team);
    await look("upload");

    await page.getByLabel("Name of the run").fill("first try");
    await page.getByLabel("File", { exact: true }).setInputFiles(sample("good.tsv"));
    await press(page, "Upload");
    await page.getByRole("status").getByText("Accepted").waitFor();
    expect(posted).toHaveLength(3);
    expect(page.url()).toMatch(/\/runs\/[\w-]{36}$/);
    await see(page, sha256(readFileSync(sample("good.tsv"))));
    await see(page, "0.8571");
    await look("run-accepted");

    await follow(page, "Upload another run");
    await page.getByLabel("Name of the run").fill("second try");
    await page.getByLabel("File", { exact: true }).setInputFiles(sample("wrong-offsets.tsv"));
    await press(page, "Check only");
    await see(page, "This file would be rejected");
    await see(page, "At these offsets the document has");
    expect(await page.getByLabel("Name of the run").inputValue()).toBe("second try");
    await look("check");

    const [good, warned] = ["good.tsv", "with-warnings.tsv"].map((name) => readFileSync(sample(name), "utf8"));
    const buffer = Buffer.from(
      zipOf({ "runs/crf.tsv": `${good}\n`, "runs/lstm.tsv": `${warned}`, "README.txt": "Two." }),
    );
    await page
      .getByLabel("File", { exact: true })
      .setInputFiles({ name: "all.zip", mimeType: "application/zip", buffer });
    await press(page, "Upload");
    await see(page, "This zip holds 2 runs");
    await look("run-parts");
    await press(page, "Upload runs/crf.tsv as a run");
    await see(page, "crf was accepted.");

    await follow(page, "All your runs");
    await see(page, "2 of 5 slots used");
    await look("slots");
    await follow(page, "Leaderboard");
    const row = page.getByRole("row").filter({ hasText: team }).filter({ hasText: "first try" });
    expect(await row.textContent()).toContain("0.8571");

    await follow(page, "Data");
    await look("data");
    const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "texts.zip")]);
    expect(
      readFileSync(await download.path())
        .subarray(0, 2)
        .toString(),
    ).toBe("PK");
    await follow(page, "Overview");
    await see(page, "Rows of the training data");
    await look("task-as-team");
  },
);

test("a dropped file is sent with a progress bar and no reload, and a lost connection keeps the form", async () => {
  const page = await browser.open();
  await enterTask(page, "droppers");
  await page.waitForLoadState();
  await page.getByLabel("Name of the run").fill("dropped");
  const content = JSON.stringify(readFileSync(sample("good.tsv"), "utf8"));
  const dataTransfer = await page.evaluateHandle(
    `{ const data = new DataTransfer(); data.items.add(new File([${content}], "mine.tsv")); window.stayed = true; data }`,
  );
  await page.dispatchEvent("h1", "drop", { dataTransfer });

  // What a proxy answers while the site restarts.
  await page.route("**/upload?*", (route) => route.fulfill({ status: 408, body: "Timeout" }), { times: 1 });
  await press(page, "Upload");
  await see(page, "The site did not answer");
  await press(page, "Check only");
  await see(page, "This file would be accepted");

  await page.route(
    "**/upload?*",
    async (route) => {
      await page.getByRole("progressbar").waitFor();
      await route.continue();
    },
    { times: 1 },
  );
  await page.getByLabel("Name of the run").press("Enter");
  await page.getByRole("heading", { name: "dropped" }).waitFor();
  await see(page, "mine.tsv");
  expect(await page.evaluate("window.stayed")).toBe(true);
  await page.goBack();
  await page.getByRole("heading", { name: "Upload a run" }).waitFor();
});

test("a reader finds the results, sorts them, sees them by label and as a chart, and takes them away", async () => {
  const page = await browser.open(undefined, { timezoneId: "Europe/Madrid" });
  await page.goto("/");
  await inspect(page, "front");
  await page.goto(`/tasks/${demo.finishedTask}`);
  await inspect(page, "task");
  expect(await page.locator("time").first().textContent()).toMatch(/ CES?T$/);
  await follow(page, "See the results");
  await inspect(page, "overview");

  await page.goto(`/tasks/${demo.finishedTask}/subtasks/entities/leaderboard`);
  await see(page, "95% interval");
  await inspect(page, "leaderboard");
  const everyRun = await page.locator("tbody tr").count();
  await follow(page, "One for each team");
  await follow(page, "Recall");
  await page.locator("th[aria-sort=descending]").waitFor();
  const at = (await page.locator("thead th").allTextContents()).indexOf("Recall");
  const recalls = (await page.locator(`tbody tr > :nth-child(${at + 1})`).allTextContents()).map(Number);
  expect(recalls).toEqual(recalls.toSorted((a, b) => b - a));
  expect(recalls.length).toBeLessThan(everyRun);

  await follow(page, "By label");
  await inspect(page, "leaderboard-labels");
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "LaTeX")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("\\toprule");
  await follow(page, "Chart");
  await page.getByRole("img", { name: /F1 of each run, with 95% intervals/ }).waitFor();
  await inspect(page, "leaderboard-chart");

  await follow(page, "API");
  await page.getByText("Upload a run. The same bytes").click();
  await inspect(page, "api");
  await page.goto("/no/such/page");
  await inspect(page, "not-found");
  expect(await page.context().cookies()).toEqual([]);
  expect(statSync("dist/assets/site.js").size).toBeLessThan(50_000);
});
