import { request } from "node:http";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Client, ok, refusal } from "../../../../test/site/client.ts";
import { linkIn, type MailServer, mailServer } from "../../../../test/site/mail-server.ts";
import { PASSWORD, type TestSite, testSite } from "../../../../test/site/test-site.ts";
import { transact } from "../calls/work.ts";
import { links, mails, site as siteState } from "../tables.ts";
import { postMail } from "./post.ts";
import { sendMail } from "./send.ts";

const PUBLIC_URL = "https://tasks.example.org";
const ANOTHER = "eight loud cranes";

let smtp: MailServer;
let site: TestSite;
beforeAll(async () => {
  smtp = await mailServer();
  site = await testSite({ SMTP_URL: smtp.url, GOLDRUN_PUBLIC_URL: PUBLIC_URL, GOLDRUN_RATE_LIMIT: "on" });
});
afterAll(async () => {
  await site.close();
  await smtp.stop();
});

const waiting = () => site.context.db.select().from(mails);
const post = (...addresses: string[]) => transact(site.context, (work) => postMail(work, addresses, "News", "Text."));
const signUp = (email: string, more = {}) =>
  site.visitor.post("/accounts", { email, name: "A", password: PASSWORD, ...more });
const signIn = (email: string, password: string) => site.visitor.post("/tokens", { email, password });

/** All that this address has had, once nothing is left to send. */
async function mailTo(address: string) {
  await sendMail(site.context);
  await expect.poll(waiting, { timeout: 20_000 }).toEqual([]);
  return smtp.to(address);
}

describe("signing up", () => {
  test("makes no account until the mailed link is used, once, with the password", async () => {
    const email = "new@example.org";
    expect(await signUp(email, { next: "/tasks/one/register" })).toMatchObject({
      status: 201,
      body: { mustConfirm: true },
    });
    await expect.poll(() => smtp.to(email), { timeout: 20_000 }).toHaveLength(1);
    const link = linkIn(smtp.to(email)[0]);
    expect([link.origin, link.searchParams.get("next")]).toEqual([PUBLIC_URL, "/tasks/one/register"]);
    expect(JSON.stringify(await site.context.db.select().from(links))).not.toContain(link.pathname.slice(-43));
    expect((await fetch(site.url + link.pathname)).status).toBe(200);
    expect((await signIn(email, PASSWORD)).status).toBe(401);

    const confirm = (password: string) => site.visitor.post(link.pathname, { password });
    expect(refusal(await confirm(ANOTHER))).toEqual([403, "wrong-password"]);
    expect((await confirm(PASSWORD)).status).toBe(201);
    expect(refusal(await confirm(PASSWORD))).toEqual([410, "link-gone"]);
    ok(await signIn(email, PASSWORD));
  });

  test("and then signing in tell a stranger nothing of who has an account, and change none", async () => {
    const owner = await site.person();
    const probe = async (email: string) => {
      const answers = [
        await signUp(email, { password: ANOTHER, name: "Visit spam.example" }),
        await signIn(email, ANOTHER),
      ];
      return answers.map(({ status, bytes }) => `${status} ${bytes}`.replace(email, ""));
    };
    expect(await probe(owner.email)).toEqual(await probe("unknown@example.org"));
    expect(await mailTo(owner.email)).toMatchObject([{ subject: "You already have an account" }]);
    expect(smtp.to(owner.email)[0]?.text).not.toContain("/confirm/");
    expect(smtp.to("unknown@example.org")[0]?.text).not.toContain("spam");
    ok(await signIn(owner.email, PASSWORD));
  });

  test("leads on only to a page of this site", async () => {
    for (const next of ["https://elsewhere.example", "//elsewhere.example", "/\\elsewhere.example", "/a\nb"]) {
      expect(refusal(await signUp("led@example.org", { next }))).toEqual([400, "invalid-request"]);
    }
  });
});

describe("a password link", () => {
  const ask = (email: string) => site.visitor.post("/forgot-password", { email });

  test("is built from the configured address whatever Host says, and its use is told to the owner", async () => {
    const { email } = await site.person();
    const headers = {
      host: "elsewhere.example",
      "x-forwarded-host": "elsewhere.example",
      "content-type": "application/json",
    };
    await new Promise((resolve) =>
      request(`${site.apiUrl}/api/v1/forgot-password`, { method: "POST", headers }, (answer) =>
        resolve(answer.resume()),
      ).end(JSON.stringify({ email })),
    );
    const link = linkIn((await mailTo(email))[0]);
    expect(link.origin).toBe(PUBLIC_URL);
    ok(await site.visitor.post(link.pathname, { password: ANOTHER }));
    expect((await mailTo(email))[1]?.subject).toBe("Your password was changed");
    ok(await new Client(site.url, ok(await signIn(email, ANOTHER)).token).get("/account"));
  });

  test("is answered alike for any address, five times an hour, and lasts an hour", async () => {
    const { email } = await site.person();
    const askOften = async (address: string) =>
      (await Promise.all([1, 2, 3, 4, 5, 6].map(() => ask(address))))
        .map(({ status, bytes }) => `${status} ${bytes}`)
        .sort();
    const [known, unknown] = await Promise.all([askOften(email), askOften("nobody@example.org")]);
    expect(known.map((answer) => answer.slice(0, 3))).toEqual(["200", "200", "200", "200", "200", "429"]);
    expect(unknown).toEqual(known);
    expect([(await mailTo(email)).length, smtp.to("nobody@example.org").length]).toEqual([5, 0]);
    site.clock.advance(60);
    expect((await site.visitor.post(linkIn(smtp.to(email)[0]).pathname, { password: ANOTHER })).status).toBe(410);
  });
});

test("organizers hear of a waiting team, the team of its approval, and a colleague gets the invitation", async () => {
  const task = await site.task({}, { registration: "approval" });
  const member = await task.team("Añil");
  expect((await mailTo(task.organizer.email))[0]?.text).toContain("Añil (An invented lab) has registered");
  for (const _ of [1, 2]) ok(await task.organizer.post(`${task.path}/teams/${member.teamId}/approve`));
  const colleague = await site.person();
  const { link } = ok(await member.post(`${task.path}/invitations`, { email: colleague.email }));
  const mailed = linkIn((await mailTo(colleague.email))[0]);
  expect(mailed.href).toBe(link);
  ok(await colleague.post(`${mailed.pathname}/accept`));
  expect((await mailTo(member.email)).map(({ subject }) => subject).sort()).toEqual([
    "[An invented task] Your team has a new member",
    "[An invented task] Your team was approved",
  ]);
});

test("an announcement is mailed to the task's organizers and teams, but not to a removed team or another task's", async () => {
  const [task, other] = [await site.task(), await site.task()];
  const [admitted, removed, stranger] = [await task.team(), await task.team(), await other.team()];
  ok(await task.organizer.post(`${task.path}/teams/${removed.teamId}/remove`, { reason: "A duplicate." }));
  ok(await task.organizer.post(`${task.path}/announcements`, { title: "Unmailed news", text: "Text.", mail: false }));
  ok(await task.organizer.post(`${task.path}/announcements`, { title: "Mailed news", text: "Text." }));
  const news = async ({ email }: { email: string }) =>
    (await mailTo(email)).filter(({ subject }) => subject.endsWith("news")).length;
  expect([await news(task.organizer), await news(admitted), await news(removed), await news(stranger)]).toEqual([
    1, 1, 0, 0,
  ]);
});

describe("sending", () => {
  const alone = (act: () => Promise<void>) => () => site.withoutWorker(act);
  const sendAfter = (seconds: number) => {
    site.clock.advance(seconds / 60);
    return sendMail(site.context);
  };

  test(
    "loses nothing and blocks nobody while the server is down, and tries less and less often",
    alone(async () => {
      const admin = await site.person({ administrator: true });
      await smtp.stop();
      expect((await signUp("patient@example.org")).status).toBe(201);
      await post("second@example.org");
      const tries = [];
      for (const seconds of [0, 4, 2, 9, 2, 19, 2]) {
        await sendAfter(seconds);
        tries.push(Math.max(...(await waiting()).map((mail) => mail.tries)));
      }
      expect(tries).toEqual([1, 1, 2, 2, 3, 3, 4]);
      for (let rounds = 0; rounds < 15; rounds++) await sendAfter(24 * 3600);
      expect(ok(await admin.get("/site/mail"))).toMatchObject({
        waiting: 2,
        fault: expect.stringContaining("ECONNREFUSED"),
      });

      await smtp.start();
      await sendAfter(601);
      expect([smtp.to("patient@example.org").length, smtp.to("second@example.org").length]).toEqual([1, 1]);
    }),
  );

  test(
    "drops only what is refused for good, and one bad address holds nobody back",
    alone(async () => {
      smtp.replies.set("gone@example.org", [550, "5.1.1 No such user"]);
      smtp.replies.set("later@example.org", [451, "4.7.1 Greylisted"]);
      smtp.replies.set("relayed@example.org", [554, "5.7.1 Relay access denied"]);
      await post("gone@example.org", "later@example.org", "relayed@example.org");
      site.clock.advance(0.01);
      await post("fine@example.org");
      await sendAfter(0);
      expect(smtp.to("fine@example.org")).toHaveLength(1);
      const kept = await waiting();
      expect(kept.map(({ to }) => to).sort()).toEqual(["later@example.org", "relayed@example.org"]);
      smtp.replies.clear();
      await sendAfter(6);
      for (const { id, to } of kept) expect(smtp.to(to)).toMatchObject([{ messageId: `<${id}@tasks.example.org>` }]);
    }),
  );

  test(
    "gets past a mail on which the server hangs up",
    alone(async () => {
      smtp.replies.set("poison@example.org", [421, "Closing"]);
      await post("poison@example.org");
      site.clock.advance(0.01);
      await post("behind@example.org");
      await sendAfter(0);
      await sendAfter(60);
      expect(smtp.to("behind@example.org")).toHaveLength(1);
      smtp.replies.clear();
      await sendAfter(60);
      expect(await waiting()).toEqual([]);
    }),
  );

  test(
    "by several workers sends each mail once, and holds no lock while the server thinks",
    alone(async () => {
      const addresses = [1, 2, 3, 4, 5, 6].map((number) => `many-${number}@example.org`);
      await post(...addresses);
      smtp.hooks.beforeAccepting = async () => {
        await site.context.db.select().from(mails).orderBy(mails.id).for("update");
      };
      await Promise.all([1, 2, 3].map(() => sendMail(site.context)));
      smtp.hooks.beforeAccepting = async () => {};
      for (const address of addresses) expect(await mailTo(address)).toHaveLength(1);
    }),
  );

  test(
    "takes over from a worker that stopped in the middle of a mail, five minutes on",
    alone(async () => {
      await post("orphan@example.org");
      await new Promise<void>((stopped) =>
        sendMail({ ...site.context, mailer: { send: () => new Promise(() => stopped()) } }),
      );
      await sendAfter(299);
      expect(smtp.to("orphan@example.org")).toHaveLength(0);
      await sendAfter(2);
      expect(smtp.to("orphan@example.org")).toHaveLength(1);
    }),
  );

  test("is held while the site is paused", async () => {
    await site.context.db.insert(siteState).values({ pausedAt: site.clock.now() });
    await post("held@example.org");
    await sendAfter(3600);
    expect(await waiting()).toMatchObject([{ to: "held@example.org", tries: 0 }]);
    await site.context.db.update(siteState).set({ pausedAt: null }).where(eq(siteState.id, true));
    expect(await mailTo("held@example.org")).toHaveLength(1);
  });
});
