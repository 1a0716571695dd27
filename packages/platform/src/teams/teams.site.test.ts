import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Client, ok, refusal, sha256 } from "../../../../test/site/client.ts";
import { runFinding } from "../../../../test/site/invented-task.ts";
import { PASSWORD, type TestSite, testSite } from "../../../../test/site/test-site.ts";
import { auditEntries, invitations } from "../tables.ts";
import { countries } from "./countries.ts";

type Task = Awaited<ReturnType<TestSite["task"]>>;

const QUESTIONS = ["Which libraries?", { ask: "External data?", choices: ["None", "Public"] }];

let site: TestSite;
let task: Task;
beforeAll(async () => {
  site = await testSite();
  task = await site.task({}, { questions: QUESTIONS });
  await task.reach("open");
});
afterAll(() => site.close());

let named = 0;
const register = (who: Client, more = {}, where = task) =>
  who.post(`${where.path}/teams`, { name: `Team ${++named}`, affiliation: "An invented lab", country: "ES", ...more });
const invite = async (by: Client, where = task) => ok(await by.post(`${where.path}/invitations`)).link as string;
const accept = (who: Client, link: string) => who.post(`${link}/accept`);
const leave = (who: Client, where = task) => who.post(`${where.path}/leave`);

async function joined(by: Client, where = task) {
  const person = await site.person();
  ok(await accept(person, await invite(by, where)));
  return person;
}

describe("registering", () => {
  test("takes a real country, the organizers' questions and a sector, and no status", async () => {
    expect(countries()).toHaveLength(249);
    expect(countries().filter(({ code, name }) => code === name)).toEqual([]);
    const person = await site.person();
    for (const wrong of [
      { country: "UK" },
      { country: "EU" },
      { country: "ß" },
      { answers: ["", "Secret"] },
      { name: "\u200b" },
      { name: person.accountId },
    ]) {
      expect(refusal(await register(person, wrong)), JSON.stringify(wrong)).toEqual([400, "invalid-request"]);
    }
    const team = await register(person, {
      country: "na",
      sector: "industry",
      answers: ["spaCy", "public"],
      status: "removed",
    });
    expect(team).toMatchObject({ status: 201, body: { country: "NA", sector: "industry", status: "admitted" } });
    expect(team.body.answers).toEqual({ "Which libraries?": "spaCy", "External data?": "Public" });
  });

  test("gives a name to one team, and a person one team, however many ask at once", async () => {
    const names = ["Añil Lab", "añil  lab", "Añil Lab".normalize("NFD"), "AÑIL LAB"];
    const rivals = await Promise.all(names.map(async (name) => register(await site.person(), { name })));
    expect(rivals.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
    const person = await site.person();
    const twice = await Promise.all([register(person), register(person)]);
    expect(twice.map(({ status }) => status).sort()).toEqual([201, 409]);
    expect(refusal(await register(task.organizer))).toEqual([409, "already-taking-part"]);
  });

  test("by approval gives nothing until an organizer of this task approves", async () => {
    const guarded = await site.task({}, { registration: "approval" });
    await guarded.reach("open");
    const member = await guarded.team();
    const approve = (by: Client, where = guarded) => by.post(`${where.path}/teams/${member.teamId}/approve`);
    expect(refusal(await member.get(`${guarded.board}/texts`))).toEqual([403, "not-admitted"]);
    expect(refusal(await approve(member))).toEqual([403, "not-an-organizer"]);
    expect(refusal(await approve(task.organizer))).toEqual([403, "not-an-organizer"]);
    expect(refusal(await approve(task.organizer, task))).toEqual([404, "not-found"]);
    ok(await member.patch(`${guarded.path}/team`, { status: "admitted" }));
    expect(ok(await member.get(`${guarded.path}/team`)).status).toBe("waiting");
    ok(await approve(guarded.organizer));
    ok(await approve(guarded.organizer));
    expect((await member.get(`${guarded.board}/texts`)).status).toBe(200);
  });
});

describe("a team's details", () => {
  test("are seen by the team and the organizers alone", async () => {
    const [member, other] = [await task.team(), await task.team()];
    expect(ok(await member.get(`${task.path}/team`)).members).toMatchObject([{ email: member.email }]);
    expect(String((await task.organizer.get(`${task.path}/teams`)).bytes)).toContain(member.email);
    for (const path of ["/teams", `/teams/${member.teamId}`, "/organizers", "/agreements"]) {
      expect(refusal(await other.get(task.path + path))).toEqual([403, "not-an-organizer"]);
    }
  });

  test("can be changed and cleared, but once it has a run only an organizer renames it", async () => {
    const member = await task.team();
    const edit = (changes: object) => member.patch(`${task.path}/team`, changes);
    ok(await edit({ name: "Renamed", paper: "A paper", sector: "academic", answers: { 1: "None" } }));
    expect(ok(await edit({ sector: null }))).toMatchObject({
      name: "Renamed",
      paper: "A paper",
      sector: null,
      answers: { "External data?": "None" },
    });
    ok(await member.upload(`${task.board}/runs?wait=60`, runFinding(2)));
    const shown = async () =>
      ok(await task.organizer.get(`${task.board}/leaderboard`)).rows.map((row: { team: string }) => row.team);
    expect(await shown()).toContain("Renamed");
    expect(refusal(await edit({ name: "Again" }))).toEqual([409, "name-fixed"]);
    ok(await task.organizer.patch(`${task.path}/teams/renamed`, { name: "Again" }));
    expect(await shown()).toContain("Again");
  });
});

test("each version of the agreement is accepted before any download, and recorded with its text, who and when", async () => {
  const more = { agreement: "terms.md" };
  const terms = await site.task({}, more, { "terms.md": "First terms." });
  await terms.reach("open");
  const [first, second] = [sha256("First terms."), sha256("Second terms.")];
  const download = async (who: Client) => (await who.get(`${terms.board}/texts`)).body?.code ?? "given";
  const member = await site.person();
  expect(refusal(await register(member, { agreement: second }, terms))).toEqual([409, "agreement-changed"]);
  const { id } = ok(await register(member, { agreement: first }, terms));
  const firstAt = site.clock.now().toISOString();
  expect([await download(member), await download(await terms.team())]).toEqual(["given", "agreement-required"]);

  site.clock.advance(5);
  ok(await terms.push({}, more, { "terms.md": "Second terms." }));
  const colleague = await joined(member, terms);
  const agree = (version: string) => colleague.post(`${terms.path}/team/agreement`, { version });
  expect(await download(member)).toBe("agreement-required");
  expect(refusal(await agree(first))).toEqual([409, "agreement-changed"]);
  ok(await agree(second));
  expect(await download(member)).toBe("given");
  expect(ok(await terms.organizer.get(`${terms.path}/teams/${id}`)).acceptances).toMatchObject([
    { version: first, email: member.email, at: firstAt },
    { version: second, email: colleague.email, at: site.clock.now().toISOString() },
  ]);
  const { agreements } = ok(await terms.organizer.get(`${terms.path}/agreements`));
  expect(agreements).toContainEqual({ version: first, text: "First terms." });
});

describe("an invitation", () => {
  test("lets in one person, is not spent by reading it or by a refusal, and is stored as a hash", async () => {
    const member = await task.team();
    const link = await invite(member);
    expect(ok(await site.visitor.get(link))).toMatchObject({ task: task.slug, team: member.name });
    expect(refusal(await accept(task.organizer, link))).toEqual([409, "already-taking-part"]);
    const secret = link.slice("/invitations/".length);
    expect(JSON.stringify(await site.context.db.select().from(invitations))).not.toContain(secret);
    const tries = await Promise.all([1, 2, 3, 4].map(async () => accept(await site.person(), link)));
    expect(tries.map(({ status }) => status).sort()).toEqual([200, 410, 410, 410]);
    expect(ok(await member.get(`${task.path}/team`)).members).toHaveLength(2);
    expect(JSON.stringify(await site.context.db.select().from(auditEntries))).not.toContain(secret);
  });

  test("ends after 14 days, when its own team takes it back, or when its maker leaves", async () => {
    const [member, other, person] = [await task.team(), await task.team(), await site.person()];
    const old = await invite(member);
    site.clock.advance(14 * 24 * 60);
    const { id, link } = ok(await member.post(`${task.path}/invitations`));
    expect(ok(await member.get(`${task.path}/invitations`)).invitations).toMatchObject([{ id }]);
    expect(ok(await other.get(`${task.path}/invitations`)).invitations).toEqual([]);
    expect((await other.delete(`${task.path}/invitations/${id}`)).status).toBe(404);
    ok(await member.delete(`${task.path}/invitations/${id}`));
    const colleague = await joined(member);
    const pocketed = await invite(colleague);
    ok(await leave(colleague));
    for (const gone of [old, link, pocketed]) expect(refusal(await accept(person, gone))).toEqual([410, "link-gone"]);
  });
});

describe("leaving", () => {
  test("before a run frees the person, and the name of a team that did nothing", async () => {
    const member = await task.team("A mistake");
    ok(await leave(member));
    expect(refusal(await leave(member))).toEqual([403, "no-team"]);
    ok(await register(member, { name: "A mistake" }));
    expect((await member.get(`${task.board}/texts`)).status).toBe(200);
    ok(await leave(member));
    expect(ok(await task.organizer.get(`${task.path}/teams/A mistake`)).members).toEqual([]);
  });

  test("after a run ends access at once, and leaves only the way back to the same team", async () => {
    const [member, other] = [await task.team(), await task.team()];
    const colleague = await joined(member);
    const run = ok(await member.upload(`${task.board}/runs`, runFinding(1)));
    ok(await leave(colleague));
    expect((await colleague.get(`/runs/${run.id}`)).status).toBe(404);
    for (const answer of [
      await register(colleague),
      await accept(colleague, await invite(other)),
      await accept(colleague, await invite(task.organizer)),
    ]) {
      expect(refusal(answer)).toEqual([409, "cannot-change-team"]);
    }
    ok(await accept(colleague, await invite(member)));
    ok(await colleague.get(`/runs/${run.id}`));
    ok(await task.organizer.delete(`${task.path}/people/${colleague.accountId}`));
    expect((await colleague.get(`/runs/${run.id}`)).status).toBe(404);
  });

  test("at the moment of a first upload either keeps the person or refuses the run", async () => {
    const member = await task.team();
    await joined(member);
    const [upload] = await Promise.all([member.upload(`${task.board}/runs`, runFinding(1)), leave(member)]);
    expect([
      [201, 409],
      [403, 201],
    ]).toContainEqual([upload.status, (await register(member)).status]);
  });

  test("a draft gives its slug back, and does not keep its only organizer from deleting their account", async () => {
    const [first, second] = [await site.person({ mayCreateTasks: true }), await site.person({ mayCreateTasks: true })];
    const start = (person) => person.post("/tasks", { slug: "given-up" });
    ok(await start(first));
    expect(refusal(await start(second))).toEqual([409, "slug-taken"]);
    ok(await leave(first, { path: "/tasks/given-up" }));
    ok(await start(second));
    ok(await second.delete("/account", { password: PASSWORD }));
    ok(await start(first));
  });

  test("as an organizer bars every team for good, and one organizer always stays", async () => {
    const own = await site.task();
    const second = await joined(own.organizer, own);
    expect((await second.get(`${own.board}/gold`)).status).toBe(200);
    const both = await Promise.all([leave(own.organizer, own), leave(second, own)]);
    expect(both.map(refusal).sort()).toEqual([
      [200, undefined],
      [409, "last-organizer"],
    ]);
    const former = both[0].status === 200 ? own.organizer : second;
    expect((await former.get(`${own.board}/gold`)).status).toBe(403);
    expect(refusal(await register(former, {}, own))).toEqual([409, "former-organizer"]);
    expect(refusal(await accept(former, await invite(await own.team(), own)))).toEqual([409, "former-organizer"]);
  });
});

describe("removing a team", () => {
  test("takes its runs off a published board, which says when, and readmitting brings them back", async () => {
    const own = await site.task();
    await own.reach("open");
    const [best, next] = [await own.team("Best"), await own.team("Next")];
    ok(await best.upload(`${own.board}/runs?wait=60`, runFinding(5)));
    ok(await next.upload(`${own.board}/runs?wait=60`, runFinding(2)));
    await own.reach("close", "publish");
    const board = async () => ok(await site.visitor.get(`${own.board}/leaderboard`));
    const act = (action: string, reason?: string) => own.organizer.post(`${own.path}/teams/Best/${action}`, { reason });
    expect(await board()).toMatchObject({ corrections: [], rows: [{ team: "Best" }, { team: "Next", rank: 2 }] });

    expect(refusal(await act("disqualify"))).toEqual([400, "invalid-request"]);
    ok(await act("disqualify", "Annotated by hand."));
    expect(await board()).toMatchObject({
      corrections: [site.clock.now().toISOString()],
      rows: [{ team: "Next", rank: 1 }],
    });
    expect((await best.get(`${own.board}/texts`)).body.detail).toContain("Annotated by hand.");
    expect(refusal(await act("approve"))).toEqual([409, "out-of-order"]);
    expect(ok(await act("readmit"))).toMatchObject({ status: "admitted", reason: null });
    expect((await board()).rows).toMatchObject([{ team: "Best", rank: 1 }, { team: "Next" }]);
  });

  test("with no run lets its members start again, unless it was disqualified, and ends its invitations", async () => {
    const [removed, disqualified] = [await task.team(), await task.team()];
    const link = await invite(removed);
    ok(await task.organizer.post(`${task.path}/teams/${removed.teamId}/remove`, { reason: "Registered twice." }));
    ok(
      await task.organizer.post(`${task.path}/teams/${disqualified.teamId}/disqualify`, { reason: "Shared the data." }),
    );
    expect((await site.visitor.get(link)).status).toBe(410);
    expect(refusal(await removed.post(`${task.path}/invitations`))).toEqual([403, "not-admitted"]);
    for (const member of [removed, disqualified]) ok(await leave(member));
    expect([(await register(removed)).status, (await register(disqualified)).status]).toEqual([201, 409]);
  });
});
