import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { inspect, testBrowser } from "../../../../../test/site/browser.ts";
import { type Content, ok } from "../../../../../test/site/client.ts";
import { FILES, GOLD, inventedTask, runFinding, table } from "../../../../../test/site/invented-task.ts";
import { testSite } from "../../../../../test/site/test-site.ts";

const site = await testSite();
const browser = await testBrowser(site);
afterAll(() => browser.close().finally(site.close));

/** An organizer's hands. Fields are found by their labels, and buttons are pressed with the keyboard. */
function handsOn(page: Page) {
  const group = (name: string) => page.getByRole("group", { name: new RegExp(`^${name}`) });
  const enter = async (target: Locator) => {
    // An upload's answer takes the old content's place without a navigation.
    await page.evaluate("document.querySelector('main').dataset.old = ''");
    await target.press("Enter");
    await page.locator("main:not([data-old]) ~ footer").waitFor();
  };
  return {
    group,
    press: (name: string) => enter(page.getByRole("button", { name, exact: true })),
    follow: (name: string) => enter(page.getByRole("main").getByRole("link", { name, exact: true }).first()),
    unfold: (text: string) => page.locator("summary", { hasText: text }).press("Enter"),
    fill: (label: string, text: string) => page.getByRole("textbox", { name: new RegExp(`^${label}`) }).fill(text),
    attach: (to: Locator, name: string, content: Content) =>
      to
        .locator("input[type=file]")
        .last()
        .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) }),
    async setMoment(name: string, day: string, zone: string) {
      await group(name).getByLabel("Day").fill(day);
      await group(name).getByLabel("Zone").fill(zone);
    },
    says: async (words: string) => expect(await page.getByRole("main").innerText()).toContain(words),
  };
}

test.for([true, false])(
  "an organizer sets a task up and takes it to released gold (JavaScript: %s)",
  { timeout: 400_000 },
  async (javaScriptEnabled) => {
    const slug = javaScriptEnabled ? "with-script" : "without-script";
    const board = `/tasks/${slug}/subtasks/mentions`;
    const page = await browser.open(await site.person({ mayCreateTasks: true }), { javaScriptEnabled });
    const { group, press, follow, unfold, fill, attach, setMoment, says } = handsOn(page);
    const check = async (name: string) => javaScriptEnabled && (await inspect(page, `manage-${name}`));

    await page.goto("/new-task");
    await check("new-task");
    await fill("Short name", slug);
    await press("Set it up with a form");
    await fill("Title", "Symptoms");
    await page.getByLabel("What teams do").selectOption("mentions");
    await fill("Labels or classes", "SINTOMA");
    await attach(group("Gold"), "gold.tsv", FILES["gold.tsv"]);
    await attach(group("Test texts"), "texts.zip", FILES["texts.zip"]);
    await page.getByLabel("Any team is admitted at once").check();
    await press("Check and create the task");
    // The finding stands beside the field that mends it, and the files need not be chosen again.
    expect(await group("Which texts are scored").innerText()).toContain("does not name 1 of the texts");
    await check("start");
    await group("Which texts are scored").getByLabel("Use").selectOption("gold");
    await press("Check and create the task");
    await says("No team has registered yet");

    await follow("Set-up");
    await fill("Description", "Find the **symptoms**.");
    await press("Save");
    await check("description");
    await follow("Registration");
    await fill("Questions for each run", "External data?\n- None\n- Public");
    await press("Save");
    await check("registration");
    await follow("Files");
    await attach(group("A new file"), "guidelines.txt", "Mark each symptom.");
    await press("Save");
    await check("files");
    await follow("Sub-tasks");
    await check("subtasks");
    await follow("mentions");
    await attach(group("Training data"), "train.tsv", FILES["train.tsv"]);
    await attach(group("Training texts"), "train-texts.zip", FILES["train-texts.zip"]);
    await page.getByLabel("vocabulary-transfer").check();
    await press("Save");
    await says("Saved.");
    await check("subtask");

    await follow("Phases");
    await follow("Edit dates, rules and gold");
    await setMoment("Closes", "2031-03-15", "AoE");
    await check("phase");
    await press("Save");
    await says("15 Mar 2031, 23:59 AoE");
    await follow("Open now…");
    await says("Will see the texts");
    await press("Open now");

    const [first, second] = [await site.team(slug, "first"), await site.team(slug, "second")];
    ok(await first.upload(`${board}/runs?wait=60&name=finds-six`, runFinding(6)));
    ok(await second.upload(`${board}/runs?wait=60`, runFinding(3).replaceAll("SINTOMA", "SIGNO")));
    await follow("Dashboard");
    await says("1 team has only rejected runs");
    await says("SIGNO");
    await check("overview");
    await follow("Announcements");
    await fill("Title", "Mind the label");
    await fill("Text", "It is `SINTOMA`.");
    await press("Post");
    await check("announcements");

    await follow("Phases");
    await follow("Close now…");
    await press("Close now");
    await page.getByLabel("Team", { exact: true }).selectOption({ label: "second" });
    await setMoment("Until", "2031-03-16", "AoE");
    await press("Give the extension");
    await check("phases");
    await says("for a team with an extension");
    await follow("Runs");
    await follow("Upload for a team");
    await page.getByLabel("Team", { exact: true }).selectOption({ label: "second" });
    await page.getByLabel("External data?").selectOption("Public");
    await attach(page.getByRole("main"), "finds-three.tsv", runFinding(3));
    await check("upload");
    await press("Upload");
    const sent = ok(await second.get(`${board}/runs`)).runs.at(-1);
    expect(ok(await second.get(`/runs/${sent.id}?wait=60`))).toMatchObject({
      status: "accepted",
      timing: "on-time",
      answers: { "External data?": "Public" },
    });
    await page.goto(`/tasks/${slug}/manage/runs`);
    await check("runs");
    await follow("Baselines");
    await page.getByText("Ready", { exact: true }).waitFor();
    await check("baselines");
    await follow("Upload a baseline");
    await check("upload-baseline");
    await follow("Phases");
    await unfold("End now");
    await press("End the extension");

    await follow("Correction");
    await attach(group("New file"), "corrected.tsv", table([...GOLD.slice(0, 3), ["note-3", "tos"]]));
    await press("Replace");
    await page.getByText("2 runs would change rank").waitFor();
    await unfold("Apply the correction");
    await check("correction");
    await press("Apply it now");

    await follow("Phases");
    await follow("Publish results now…");
    await says("Will see the leaderboard");
    expect((await site.visitor.get(`${board}/leaderboard`)).status).toBe(403);
    await press("Publish results now");
    await follow("Release gold now…");
    await says("This cannot be undone");
    await check("release");
    expect((await first.get(`${board}/gold`)).status).toBe(403);
    await press("Release gold now");

    const { rows } = ok(await site.visitor.get(`${board}/leaderboard`));
    expect(rows.filter((row) => row.kind === "run").map((row) => row.name)).toEqual(["finds-three", "finds-six"]);
    expect((await first.get(`${board}/gold`)).headers.get("content-disposition")).toContain("corrected.tsv");
    await follow("Audit log");
    await says("Release gold");
    await check("audit");
    await follow("Exports");
    await check("exports");
  },
);

test("a folder is picked, checked and applied", async ({ onTestFinished }) => {
  const folder = await mkdtemp(join(tmpdir(), "goldrun-folder-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries({ ...FILES, "task.yaml": JSON.stringify(inventedTask("picked")) })) {
    await writeFile(join(folder, name), content);
  }
  const page = await browser.open(await site.person({ administrator: true }));
  const { press, fill, says } = handsOn(page);
  await page.goto("/new-task");
  await fill("Short name", "picked");
  await press("Upload a task folder");
  const pick = async () => {
    await page.getByLabel("The folder", { exact: true }).setInputFiles(folder);
    await page.getByText("ready to send").waitFor();
  };
  await rm(join(folder, "gold.tsv"));
  await pick();
  await press("Check it");
  await says("The folder has 1 error");
  // The zip that was made of it would hide the correction.
  expect(await page.getByLabel("A zip of the folder").inputValue()).toBe("");
  await writeFile(join(folder, "gold.tsv"), FILES["gold.tsv"]);
  await pick();
  await inspect(page, "manage-folder");
  await press("Check it");
  await says("phases.test.gold.ner");
  await inspect(page, "manage-folder-review");
  expect((await site.visitor.get("/tasks/picked")).status).toBe(404);
  await press("Create the task");
  expect(ok(await site.visitor.get("/tasks/picked")).title).toBe("An invented task");
  await page.goto("/admin/audit");
  await inspect(page, "site-audit");
});
