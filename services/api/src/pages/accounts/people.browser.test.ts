import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { inspect, type TestBrowser, testBrowser } from "../../../../../test/site/browser.ts";
import { Client, ok } from "../../../../../test/site/client.ts";
import { runFinding } from "../../../../../test/site/invented-task.ts";
import { linkIn, type MailServer, mailServer } from "../../../../../test/site/mail-server.ts";
import { PASSWORD, type TestSite, testSite } from "../../../../../test/site/test-site.ts";

const LONG_NAME = "Laboratorio-de-Procesamiento-del-Lenguaje-Clínico <b>&</b> 2";
const QUESTIONS = ["Which libraries will you use?", { ask: "External data?", choices: ["None", "Public"] }];
const TERMS =
  "# Terms\n\nThe texts are invented. Use them for **research** only.\n\n- Do not pass them on.\n- Cite the task.";
const ASKING = { agreement: "terms.md", questions: QUESTIONS };

/** Types into the fields with these labels, and sends the form with Enter. */
async function send(page: Page, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
}

const press = (page: Page, name: string | RegExp) =>
  Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).press("Enter")]);
const follow = (page: Page, name: string) =>
  Promise.all([page.waitForEvent("load"), page.getByRole("link", { name, exact: true }).first().press("Enter")]);
const unfold = (page: Page, label: string) => page.locator("summary", { hasText: label }).first().press("Enter");
const words = (page: Page) => page.locator("main").innerText();
const shownOnce = (page: Page) => page.locator("main pre code").first().innerText();

async function register(page: Page, name: string) {
  await page.getByLabel("Country").selectOption({ label: "Spain" });
  await page.getByLabel("I accept").press("Space");
  await send(page, { "Team name": name, Affiliation: "An invented university hospital" });
}

describe("on a site with no mail", () => {
  let site: TestSite;
  let browser: TestBrowser;
  beforeAll(async () => {
    site = await testSite();
    browser = await testBrowser(site);
  });
  afterAll(() => browser.close().finally(site.close));

  test("the first administrator sets it up, gives rights and hands out a password link", async () => {
    const admin = await browser.open();
    await admin.goto(site.setUpLink as string);
    await inspect(admin, "set-up");
    await send(admin, { "Your name": "An administrator", "E-mail address": "admin@example.org", Password: PASSWORD });
    const person = await site.person();
    await follow(admin, "Administration");
    await inspect(admin, "administration");
    await follow(admin, person.email);
    await admin.getByLabel("May create tasks").press("Space");
    await press(admin, "Save rights");
    await inspect(admin, "administered-account");
    expect(ok(await person.get("/account"))).toMatchObject({ mayCreateTasks: true, administrator: false });
    await press(admin, "Make a password link");
    await inspect(admin, "password-link");
    const link = await shownOnce(admin);
    expect(link).toContain(`${site.url}/reset/`);

    const page = await browser.open();
    await page.goto("/sign-in");
    await send(page, { "E-mail address": person.email, Password: "forgotten" });
    await inspect(page, "sign-in-refused");
    expect(await page.getByRole("alert").innerText()).toContain("do not match an account");
    expect(await page.getByLabel("E-mail address").inputValue()).toBe(person.email);
    await follow(page, "Forgot your password?");
    expect(await words(page)).toContain("administrator");
    await page.goto(link);
    await inspect(page, "reset");
    await send(page, { "New password": "eight loud cranes" });
    expect(await words(page)).toContain("Your new password is saved.");
  }, 300_000);

  test("someone makes and revokes a token, changes their password and deletes their account", async () => {
    const person = await site.person();
    const [page, other] = [await browser.open(person), await browser.open(person)];
    await page.goto("/account/tokens");
    await page.getByLabel("Limit it to submitting").press("Space");
    await send(page, { Name: "lab server" });
    await inspect(page, "new-token");
    const token = new Client(site.url, await shownOnce(page));
    expect(ok(await token.get("/account")).credential).toMatchObject({ onlySubmitting: true, name: "lab server" });
    await follow(page, "Back to your tokens");
    await inspect(page, "tokens");
    await press(page, "Revoke lab server");
    expect((await token.get("/account")).status).toBe(401);

    await follow(page, "Account");
    await send(page, { "Current password": "forgotten", "New password": "eight loud cranes" });
    await unfold(page, "Delete my account");
    await inspect(page, "account");
    expect(await page.locator("input[type=password]:not([autocomplete$='-password'])").count()).toBe(0);
    await send(page, { "Current password": PASSWORD, "New password": "eight loud cranes" });
    await other.goto("/account");
    expect(other.url()).toContain("/sign-in?next=");
    await unfold(page, "Delete my account");
    await send(page, { "Your password": "eight loud cranes" });
    expect(await words(page)).toContain("Your account is deleted.");
  }, 300_000);

  test("a team registers, is approved, invites a member, accepts new terms and is disqualified", async () => {
    const more = { ...ASKING, registration: "approval" };
    const task = await site.task({}, more, { "terms.md": TERMS });
    await task.team("Waiting too");
    const [member, organizer] = [await browser.open(await site.person()), await browser.open(task.organizer)];
    await member.goto(`${task.path}/register`);
    await member.getByLabel(QUESTIONS[0] as string).fill("Our own");
    await register(member, "waiting TOO");
    await inspect(member, "register-refused");
    await send(member, { "Team name": LONG_NAME });

    await organizer.goto(`${task.path}/manage/teams`);
    await press(organizer, "Make an invitation link");
    await follow(organizer, "Done");
    await unfold(organizer, "Turn down");
    await inspect(organizer, "managed-teams");
    expect(await words(organizer)).toContain("Our own");
    await press(organizer, `Approve ${LONG_NAME}`);

    await member.goto(`${task.path}/team`);
    await press(member, "Make an invitation link");
    await inspect(member, "invitation-link");
    const colleague = await browser.open();
    await colleague.goto(await shownOnce(member));
    await inspect(colleague, "invitation");
    await follow(colleague, "Create an account to accept");
    await inspect(colleague, "sign-up");
    const email = "a.colleague.with.a.long.address@informatics.an-invented-university.example.org";
    await send(colleague, { "Your name": "A colleague", "E-mail address": email, Password: PASSWORD });
    await press(colleague, "Accept the invitation");

    ok(await task.push({}, more, { "terms.md": `${TERMS}\n- Delete them afterwards.` }));
    await colleague.goto(`${task.path}/team`);
    await inspect(colleague, "team-new-agreement");
    await colleague.getByLabel("I accept").press("Space");
    await press(colleague, "Accept");
    await follow(member, "Done");
    await send(member, { "The team's paper (optional)": "An invented paper, 2030" });
    await unfold(member, "Leave the team");
    await inspect(member, "team");
    expect(await words(member)).toContain("A colleague accepted it");

    await follow(organizer, "Accepted agreements");
    await inspect(organizer, "agreements");
    await follow(organizer, "Teams");
    await follow(organizer, LONG_NAME);
    await unfold(organizer, "Disqualify");
    await inspect(organizer, "managed-team");
    expect(await organizer.getByLabel("The team's paper").inputValue()).toBe("An invented paper, 2030");
    await organizer.locator("details[open]").getByLabel("Reason").fill("It shared the data.");
    await press(organizer, "Disqualify the team");
    await member.reload();
    expect(await words(member)).toContain("It shared the data.");
    await unfold(member, "Leave the team");
    await press(member, "Leave");
    expect(await words(member)).toContain(`You have left ${LONG_NAME}.`);
  }, 300_000);
});

describe("on a site with mail, with JavaScript off", () => {
  let smtp: MailServer;
  let site: TestSite;
  let browser: TestBrowser;
  beforeAll(async () => {
    smtp = await mailServer();
    site = await testSite({ SMTP_URL: smtp.url, GOLDRUN_PUBLIC_URL: "http://tasks.example.org" });
    browser = await testBrowser(site);
  });
  afterAll(() => browser.close().finally(site.close).finally(smtp.stop));

  async function mailedPath(email: string, subject: string) {
    const find = () => smtp.to(email).find((mail) => mail.subject === subject);
    await expect.poll(find, { timeout: 30_000 }).toBeDefined();
    return linkIn(find()).pathname + linkIn(find()).search;
  }

  test("a newcomer has an accepted run after four forms, and later resets their password", async () => {
    const task = await site.task({}, ASKING, { "terms.md": TERMS });
    await task.reach("open");
    const [page, scripted] = [await browser.open(undefined, { javaScriptEnabled: false }), await browser.open()];
    const email = "newcomer@example.org";
    let forms = 0;
    page.on("request", (request) => {
      if (request.method() === "POST") forms++;
    });
    await page.goto(task.path);
    await follow(page, "Sign up to take part");
    await send(page, { "Your name": "A newcomer", "E-mail address": email, Password: PASSWORD });
    const confirmation = await mailedPath(email, "Confirm your address");
    await scripted.goto(confirmation);
    await inspect(scripted, "confirm");
    await page.goto(confirmation);
    await send(page, { "The password that you chose": PASSWORD });
    await register(page, LONG_NAME);
    await follow(page, "Upload a run");
    await page
      .getByLabel("File")
      .setInputFiles({ name: "run.tsv", mimeType: "text/plain", buffer: Buffer.from(runFinding(3)) });
    await press(page, "Upload");
    await page.getByText("Accepted").first().waitFor({ timeout: 90_000 });
    expect(forms).toBe(4);

    await page.goto(`${task.path}/team`);
    await send(page, { "Their e-mail address (optional)": "colleague@example.org" });
    expect(await shownOnce(page)).toContain(
      await mailedPath("colleague@example.org", "[An invented task] An invitation"),
    );
    await press(page, "Sign out");

    await scripted.goto(`/forgot-password?next=${task.path}`);
    await inspect(scripted, "forgot-password");
    await send(scripted, { "E-mail address": email });
    await inspect(scripted, "look-in-your-mail");
    await page.goto(await mailedPath(email, "Choose a new password"));
    await send(page, { "New password": "eight loud cranes" });
    expect(page.url()).toBe(site.url + task.path);
  }, 300_000);
});
