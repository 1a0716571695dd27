import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Client, ok, refusal } from "../../../../test/site/client.ts";
import { runFinding } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { PASSWORD, type Person, type TestSite, testSite } from "../../../../test/site/test-site.ts";
import { authenticate } from "../access/actor.ts";
import { callUseCase } from "../calls/call.ts";
import { auditEntries, credentials, links } from "../tables.ts";
import { ensureAdministrator } from "./first-administrator.ts";
import { hashPassword } from "./passwords.ts";
import { signIn as signInUseCase } from "./sign-in.ts";
import { forgetExpired } from "./upkeep.ts";

const DAY = 24 * 60;
const ANOTHER = "eight loud cranes";

let site: TestSite;
let admin: Client;
beforeAll(async () => {
  site = await testSite({
    GOLDRUN_RATE_LIMIT: "on",
    GOLDRUN_LIMIT_FAILED_SIGN_INS: "2",
    GOLDRUN_LIMIT_SIGN_UPS_PER_HOUR: "3",
  });
});
afterAll(() => site.close());

const signIn = ({ email }: { email: string }, password = PASSWORD) =>
  site.visitor.post("/sign-ins", { email, password });
const isSignedIn = async (secret: string) => (await authenticate(site.context, "sign-in", secret)) !== undefined;
const tokenOf = async ({ email }: { email: string }, more = {}) =>
  new Client(site.url, ok(await site.visitor.post("/tokens", { email, password: PASSWORD, ...more })).token);
const passwordLink = async ({ email }: Person) =>
  ok(await admin.post(`/accounts/${email}/password-link`)).link as string;
const stored = async () =>
  JSON.stringify(
    await Promise.all([credentials, links, auditEntries].map((table) => site.context.db.select().from(table))),
  );

describe("a new site", () => {
  test("has no account until its set-up link is used, once, and whoever took the address first loses it", async () => {
    const account = { email: "admin@example.org", name: "Admin", password: PASSWORD };
    ok(await site.visitor.post("/accounts", { ...account, password: ANOTHER }));
    const squatter = await tokenOf(account, { password: ANOTHER });
    expect(refusal(await squatter.get("/accounts"))).toEqual([403, "forbidden"]);

    const first = new URL(site.setUpLink as string).pathname;
    const second = (await ensureAdministrator(site.context)) as string;
    expect((await new PageClient(site.url).get(first)).status).toBe(200);
    const tries = await Promise.all([first, first, second].map((path) => site.visitor.post(path, account)));
    expect(tries.map(({ status }) => status).sort()).toEqual([201, 410, 410]);

    expect(refusal(await squatter.get("/account"))).toEqual([401, "bad-token"]);
    admin = await tokenOf(account);
    expect(ok(await admin.get("/account"))).toMatchObject({ name: "Admin", administrator: true });
    expect(await ensureAdministrator(site.context)).toBeUndefined();
  });
});

describe("signing up with no mail", () => {
  test("makes the account at once, with no rights whatever is asked for, up to the limit for one address", async () => {
    site.clock.advance(60);
    const signUp = (email: string) =>
      site.visitor.post("/accounts", { email, name: "A", password: PASSWORD, administrator: true });
    expect(await signUp(" New@Example.org ")).toMatchObject({ status: 201, body: { mustConfirm: false } });
    const account = ok(await (await tokenOf({ email: "NEW@example.org" })).get("/account"));
    expect(account).toMatchObject({ email: "new@example.org", administrator: false, mayCreateTasks: false });
    expect(account).not.toHaveProperty("passwordHash");
    expect(refusal(await signUp("new@example.org"))).toEqual([409, "email-taken"]);
    expect(refusal(await signUp("nobody"))).toEqual([400, "invalid-request"]);
    ok(await signUp("third@example.org"));
    expect(refusal(await signUp("fourth@example.org"))).toEqual([429, "rate-limited"]);
  });
});

describe("signing in", () => {
  test("answers a wrong password and an unknown address alike, up to the limit and past it", async () => {
    const answers = async (who: { email: string }) => {
      const bodies = [];
      for (let tries = 0; tries < 3; tries++) bodies.push((await signIn(who, ANOTHER)).body);
      return bodies;
    };
    const [known, unknown] = await Promise.all([
      answers(await site.person()),
      answers({ email: "nobody@example.org" }),
    ]);
    expect(known.map(({ status }) => status)).toEqual([401, 401, 429]);
    expect(unknown).toEqual(known);
  });

  test("counts only failures, on every path that takes a password, and locks nobody else out", async () => {
    const person = await site.person();
    const atOnce = await Promise.all([1, 2, 3, 4].map(() => signIn(person)));
    expect(atOnce.map(({ status }) => status)).toEqual([201, 201, 201, 201]);

    expect((await person.delete("/account", { password: ANOTHER })).status).toBe(403);
    expect((await site.visitor.post("/tokens", { email: person.email, password: ANOTHER })).status).toBe(401);
    const refused = await signIn(person);
    expect([...refusal(refused), refused.headers.get("retry-after")]).toEqual([429, "rate-limited", "900"]);
    expect((await person.put("/account/password", { password: PASSWORD, newPassword: ANOTHER })).status).toBe(429);

    const right = { email: person.email, password: PASSWORD };
    await callUseCase(site.context, { address: "192.0.2.7" }, signInUseCase, right);
    const claimingAnother = await fetch(`${site.url}/api/v1/sign-ins`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-forwarded-for": "192.0.2.7" },
      body: JSON.stringify(right),
    });
    expect(claimingAnother.status).toBe(429);
    site.clock.advance(15);
    ok(await signIn(person));
  });

  test("refuses the right password among simultaneous guesses once the limit is reached", async () => {
    const { email } = await site.person();
    const guess = (password: string) =>
      callUseCase(site.context, { address: "192.0.2.8" }, signInUseCase, { email, password }).then(
        () => 201,
        (error) => error.status,
      );
    const wrong = Array.from({ length: 7 }, () => guess(ANOTHER));
    await Promise.race(wrong);
    expect(await guess(PASSWORD)).toBe(429);
    expect((await Promise.all(wrong)).sort()).toEqual([401, 401, 429, 429, 429, 429, 429]);
  });

  test("fails if the password changes while it is being checked", async () => {
    const { email } = await site.person();
    const overtaken: typeof signInUseCase = {
      ...signInUseCase,
      async prepare(...given) {
        const proved = await signInUseCase.prepare?.(...given);
        await site.context.db.execute(
          sql`update accounts set password_hash = ${await hashPassword(ANOTHER)} where email = ${email}`,
        );
        return proved as NonNullable<typeof proved>;
      },
    };
    const signingIn = callUseCase(site.context, { address: "192.0.2.9" }, overtaken, { email, password: PASSWORD });
    await expect(signingIn).rejects.toMatchObject({ code: "wrong-password" });
  });

  test("gives a browser a new secret each time, which is no token, and signing out ends it on the server", async () => {
    const { email } = await site.person();
    const browser = new PageClient(site.url);
    const enter = async () => {
      const { location } = await browser.post("/sign-in?next=//elsewhere.example", { email, password: PASSWORD });
      expect(location).toBe("/");
      return browser.cookies.get("goldrun-sign-in") as string;
    };
    const [first, second] = [await enter(), await enter()];
    expect(second).toMatch(/^goldrun_[\w-]{43}$/);
    expect([await isSignedIn(first), await isSignedIn(second)]).toEqual([false, true]);
    expect(refusal(await new Client(site.url, second).get("/account"))).toEqual([401, "bad-token"]);
    expect(await stored()).not.toContain(second);
    await browser.post("/sign-out");
    expect(await isSignedIn(second)).toBe(false);
  });

  test("in a browser says why it was refused", async () => {
    const refused = await new PageClient(site.url).post("/sign-in", { email: "who@example.org", password: ANOTHER });
    expect(refused).toMatchObject({ status: 401, html: expect.stringContaining("do not match an account") });
  });

  test("lasts 14 days without use, and 30 days in any case", async () => {
    const person = await site.person();
    const [used, idle] = [ok(await signIn(person)).secret, ok(await signIn(person)).secret];
    const after = (days: number, secret: string) => {
      site.clock.advance(days * DAY);
      return isSignedIn(secret);
    };
    expect([await after(13, used), await after(1, idle)]).toEqual([true, false]);
    expect([await after(12, used), await after(3.9, used), await after(0.1, used)]).toEqual([true, true, false]);
  });
});

describe("a token", () => {
  test("is shown once, listed without its secret, and revoked only by its owner", async () => {
    const [person, other] = [await site.person(), await site.person()];
    const token = await tokenOf(person, { name: "lab server" });
    const { id } = ok(await token.get("/account")).credential;
    const listed = await person.get("/account/credentials");
    expect(listed.body.credentials).toContainEqual(
      expect.objectContaining({ id, name: "lab server", usedAt: site.clock.now().toISOString() }),
    );
    expect(`${listed.bytes}${await stored()}`).not.toContain(token.token);
    expect(await isSignedIn(token.token as string)).toBe(false);

    expect((await other.delete(`/account/credentials/${id}`)).status).toBe(404);
    expect((await person.delete("/account/credentials/nonsense")).status).toBe(404);
    ok(await person.delete(`/account/credentials/${id}`));
    expect(refusal(await token.get("/account"))).toEqual([401, "bad-token"]);
  });

  test("can expire, and cannot make another", async () => {
    const token = await tokenOf(await site.person(), { expiresInDays: 1 });
    expect(refusal(await token.post("/tokens"))).toEqual([400, "invalid-request"]);
    site.clock.advance(DAY);
    expect(refusal(await token.get("/account"))).toEqual([401, "bad-token"]);
    const before = await site.context.db.$count(credentials);
    await forgetExpired(site.context);
    expect(await site.context.db.$count(credentials)).toBeLessThan(before);
  });

  test("can be limited to one task and to submitting, and then manages nobody", async () => {
    const [task, elsewhere] = [await site.task(), await site.task()];
    await task.reach("open");
    await elsewhere.reach("open");
    const member = await task.team();
    ok(await member.post(`${elsewhere.path}/teams`, { name: "Us", affiliation: "Lab", country: "ES" }));
    const token = await tokenOf(member, { task: task.slug, onlySubmitting: true });
    expect((await token.upload(`${task.board}/runs`, runFinding(1))).status).toBe(201);
    expect(refusal(await token.upload(`${elsewhere.board}/runs`, runFinding(1)))).toEqual([403, "no-team"]);
    expect(refusal(await token.get("/account/credentials"))).toEqual([403, "limited-token"]);
    expect(refusal(await token.post(`${task.path}/invitations`))).toEqual([403, "limited-token"]);

    const submitting = await tokenOf(task.organizer, { onlySubmitting: true });
    expect(refusal(await submitting.get(`${task.board}/gold`))).toEqual([403, "no-team"]);
    const organizing = await tokenOf(task.organizer, { task: task.slug });
    ok(await organizing.get(`${task.path}/teams`));
    expect(refusal(await organizing.post(`${task.path}/invitations`))).toEqual([403, "limited-token"]);
    ok(await organizing.post("/sign-out"));
    expect((await organizing.get("/account")).status).toBe(401);
  });
});

describe("a new password", () => {
  test("needs the old one, and ends sign-ins and password links; tokens only when asked", async () => {
    const person = await site.person();
    const [{ secret }, link] = [ok(await signIn(person)), await passwordLink(person)];
    const change = (password: string, newPassword: string, more = {}) =>
      person.put("/account/password", { password, newPassword, ...more });
    expect(refusal(await change(ANOTHER, ANOTHER))).toEqual([403, "wrong-password"]);
    expect(refusal(await change(PASSWORD, "short"))).toEqual([400, "invalid-request"]);
    ok(await change(PASSWORD, ANOTHER));
    expect(await isSignedIn(secret)).toBe(false);
    expect((await site.visitor.post(link, { password: PASSWORD })).status).toBe(410);
    ok(await change(ANOTHER, PASSWORD, { revokeTokens: true }));
    expect((await person.get("/account")).status).toBe(401);
    expect(await stored()).not.toMatch(/herons|cranes/);
  });

  test("by an administrator's link, which works once, is not spent by opening it, and ends sign-ins and tokens", async () => {
    const person = await site.person();
    expect(refusal(await site.visitor.post("/forgot-password", { email: person.email }))).toEqual([409, "no-mail"]);
    expect(refusal(await person.post(`/accounts/${person.email}/password-link`))).toEqual([403, "forbidden"]);
    const [{ secret }, link] = [ok(await signIn(person)), await passwordLink(person)];
    expect(link).toMatch(/^\/reset\/goldrun_[\w-]{43}$/);
    expect(await stored()).not.toContain(link.slice("/reset/".length));
    expect((await new PageClient(site.url).get(link)).html).toContain(person.email);
    await Promise.all([signIn(person, "a guess"), signIn(person, "a guess")]);

    const asSetUp = await site.visitor.post(link.replace("reset", "set-up"), {
      email: person.email,
      name: "A",
      password: ANOTHER,
    });
    expect(refusal(asSetUp)).toEqual([410, "link-gone"]);
    const uses = await Promise.all([1, 2].map(() => site.visitor.post(link, { password: ANOTHER })));
    expect(uses.map(({ status }) => status).sort()).toEqual([200, 410]);
    expect([await isSignedIn(secret), (await person.get("/account")).status]).toEqual([false, 401]);
    ok(await signIn(person, ANOTHER));
  });

  test("cannot be set with a link that has expired", async () => {
    const link = await passwordLink(await site.person());
    site.clock.advance(DAY);
    expect((await new PageClient(site.url).get(link)).location).toBe("/forgot-password");
    expect(refusal(await site.visitor.post(link, { password: ANOTHER }))).toEqual([410, "link-gone"]);
  });
});

describe("an administrator", () => {
  test("says who may create tasks, with effect at once, and can end someone's access", async () => {
    const person = await site.person();
    const allow = (by: Client, mayCreateTasks: boolean) =>
      by.patch(`/accounts/${person.accountId}`, { mayCreateTasks });
    expect(refusal(await allow(person, true))).toEqual([403, "forbidden"]);
    ok(await allow(admin, true));
    ok(await person.post("/tasks", { slug: "allowed" }));
    ok(await allow(admin, false));
    expect(refusal(await person.post("/tasks", { slug: "no-longer" }))).toEqual([403, "forbidden"]);
    ok(await admin.delete(`/accounts/${person.email}/credentials`));
    expect((await person.get("/account")).status).toBe(401);
  });

  test("finds accounts by part of a name or address, a page at a time", async () => {
    const emails = (page: { accounts: { email: string }[] }) => page.accounts.map(({ email }) => email);
    const all = emails(ok(await admin.get("/accounts?search=PERSON-")));
    const first = ok(await admin.get("/accounts?search=person-&limit=2"));
    expect([
      ...emails(first),
      ...emails(ok(await admin.get(`/accounts?search=person-&cursor=${first.nextCursor}`))),
    ]).toEqual(all);
    expect(emails(ok(await admin.get("/accounts?search=%25")))).toEqual([]);
  });

  test("is never the last to go, even when two go at once", async () => {
    const resign = (who: Client, email: string) => who.patch(`/accounts/${email}`, { administrator: false });
    expect(refusal(await admin.delete("/account", { password: PASSWORD }))).toEqual([409, "last-administrator"]);
    const second = await site.person({ administrator: true });
    const both = await Promise.all([resign(admin, "admin@example.org"), resign(second, second.email)]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);
  });
});

describe("deleting an account", () => {
  test("ends its access and keeps its team's results, but a task keeps an organizer", async () => {
    const task = await site.task({ scores: "live" });
    await task.reach("open");
    const member = await task.team("Lasting");
    ok(await member.upload(`${task.board}/runs?wait=60`, runFinding(3)));
    const { secret } = ok(await signIn(member));
    ok(await member.delete("/account", { password: PASSWORD }));

    expect([await isSignedIn(secret), (await member.get("/account")).status, (await signIn(member)).status]).toEqual([
      false,
      401,
      401,
    ]);
    expect(ok(await site.visitor.get(`${task.board}/leaderboard`)).rows).toMatchObject([{ team: "Lasting", rank: 1 }]);
    expect(ok(await task.organizer.get(`${task.path}/teams`)).teams).toMatchObject([{ name: "Lasting", members: [] }]);
    expect(refusal(await task.organizer.delete("/account", { password: PASSWORD }))).toEqual([409, "last-organizer"]);
  });
});
