import { parseHTML } from "linkedom";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ok, sha256 } from "../../../../test/site/client.ts";
import { f1Finding, NER, phaseOf, runFinding, zipOf } from "../../../../test/site/invented-task.ts";
import { type PageAnswer, PageClient } from "../../../../test/site/page-client.ts";
import { PASSWORD, type TestSite, testSite } from "../../../../test/site/test-site.ts";
import { localPath } from "./framework/page.ts";

let site: TestSite;

beforeAll(async () => {
  site = await testSite({ GOLDRUN_LIMIT_UPLOAD_MB: "1" });
});

afterAll(() => site?.close());

const all = ({ html }: PageAnswer, selector: string) => [...parseHTML(html).document.querySelectorAll(selector)];
const words = (answer: PageAnswer) => all(answer, "main")[0].textContent.replace(/\s+/g, " ");
const cells = (answer: PageAnswer) =>
  all(answer, "tbody tr").map((row) => [...row.children].map((cell) => cell.textContent));
const file = (content: string | Uint8Array, name = "run.tsv") => ({ name, content });

async function takingPart(phase: object = {}, more: object = {}) {
  const task = await site.task(phase, more);
  await task.reach("open");
  const team = await task.team();
  const browser = await PageClient.of(site, team);
  const runs = async () => ok(await team.get(`${task.board}/runs`)).runs;
  return { task, team, browser, runs, upload: `${task.board}/upload?phase=test` };
}

describe("forms", () => {
  test("one without its own sign-in's token changes nothing, with or without a file", async () => {
    const { browser, upload, runs } = await takingPart();
    const someoneElses = await (await PageClient.of(site, await site.person())).formToken();
    for (const _csrf of ["", someoneElses]) {
      expect((await browser.post(upload, { _csrf }, file(runFinding(3)))).status).toBe(403);
      expect((await browser.post("/sign-out", { _csrf })).status).toBe(403);
    }
    const tokenLast = new FormData();
    tokenLast.set("file", new Blob([runFinding(3)]), "run.tsv");
    tokenLast.set("_csrf", await browser.formToken());
    expect((await browser.send(upload, tokenLast)).status).toBe(403);
    const valid = new URLSearchParams({ _csrf: await browser.formToken() });
    expect((await browser.send("/sign-out", valid, { "sec-fetch-site": "cross-site" })).status).toBe(403);
    expect(await runs()).toEqual([]);
    expect((await browser.get(upload)).status).toBe(200);
  });

  test("a visitor is sent to sign in and back, with a cookie that no script reads and REST ignores", async () => {
    const { task, team } = await takingPart();
    const visitor = await PageClient.of(site);
    const next = `${task.path}/runs`;
    const signIn = `/sign-in?next=${encodeURIComponent(next)}`;
    expect((await visitor.get(next)).location).toBe(signIn);
    const answer = await visitor.post(signIn, { email: team.email, password: PASSWORD });
    expect(answer.location).toBe(next);
    expect(answer.headers.getSetCookie().join()).toMatch(/goldrun-sign-in=[^,]*HttpOnly; SameSite=Lax/);
    expect((await visitor.get(next)).status).toBe(200);
    expect((await visitor.get(`/api/v1${task.board}/runs`)).status).toBe(401);
  });

  test("under an https address the cookies are secure, and bound to the host", async () => {
    const { settings } = site.context;
    settings.publicUrl = "https://tasks.example.org";
    onTestFinished(() => void delete settings.publicUrl);
    const { email } = await site.person();
    const { headers } = await (await PageClient.of(site)).post("/sign-in", { email, password: PASSWORD });
    expect(headers.getSetCookie().join()).toMatch(/__Host-goldrun-sign-in=[^,]*; Secure/);
  });

  test.each([
    "//example.org",
    "/\\example.org",
    "/\t/example.org",
    "/.//example.org",
    "https://example.org",
    undefined,
  ])("the way back is never %j", (next) => expect(localPath(next)).toBe("/"));

  test("a refused upload comes back with what was typed, and says why", async () => {
    const { browser, upload } = await takingPart({}, { runQuestions: ["How?"] });
    const typed = { _form: "upload", name: "x".repeat(101), "answers.0": "By hand" };
    const wrong = await browser.post(upload, typed, file(runFinding(3)));
    expect(wrong.status).toBe(400);
    expect(all(wrong, ".field:has([name=name][aria-invalid]) .field-error")[0].textContent).toContain("at most 100");
    const large = await browser.post(upload, { ...typed, name: "big" }, file("x".repeat(3e6)));
    expect([large.status, words(large)]).toEqual([413, expect.stringContaining("at most 1 MB")]);
    expect(all(large, "[name=name]")[0].getAttribute("value")).toBe("big");
    expect(all(large, "textarea")[0].textContent).toBe("By hand");
  });
});

describe("a team's pages", () => {
  test("runs are replaced, chosen and withdrawn, and no score shows while the phase is blind", async () => {
    const { task, browser, upload, runs } = await takingPart({ runs: 2, counts: "chosen" });
    const send = async (right: number, fields = {}) =>
      (await browser.post(upload, fields, file(runFinding(right)))).location as string;
    const [first, second] = [await send(2), await send(3)];
    expect(words(await browser.post(upload, {}, file(runFinding(4))))).toContain("has used its 2 slots");
    const third = await send(4, { replace: first.split("/").at(-1), name: "better" });
    await browser.post(`${third}/choose`);
    const { location } = await browser.post(`${second}/withdraw`);
    const slots = await browser.get(location as string);
    expect(words(slots)).toMatch(/run is withdrawn\..*1 of 2 slots used.*better Accepted Chosen/);
    expect(words(await browser.get(`${task.path}/runs`))).not.toContain("is withdrawn.");
    expect((await runs()).map(({ status }) => status)).toEqual(["withdrawn", "withdrawn", "accepted"]);
    for (const path of [third, `${task.path}/runs`, `${task.path}/leaderboards`]) {
      expect(words(await browser.get(path))).not.toContain(f1Finding(4).toFixed(3));
    }
    expect((await browser.get(`${task.board}/leaderboard?format=csv`)).status).toBe(403);
  });

  test("a board with no accepted run is warned of as its deadline nears, and a queued run's page waits", async () => {
    const { task, team, browser } = await takingPart({ closes: site.clock.inMinutes(100 * 60) });
    const slots = async () => words(await browser.get(`${task.path}/runs`));
    expect(await slots()).not.toContain("no accepted run");
    site.clock.advance(99 * 60);
    const id = await site.withoutWorker(async () => {
      const run = ok(await team.upload(`${task.board}/runs`, runFinding(3)));
      expect(await slots()).toMatch(/no accepted run here, and the phase closes in 1 hour.*Being scored/);
      expect(all(await browser.get(`/runs/${run.id}`), "main[data-waiting], noscript meta")).toHaveLength(2);
      return run.id;
    });
    await team.get(`/runs/${id}?wait=60`);
    expect(await slots()).not.toContain("no accepted run");
  });

  test("each run of a zip is uploaded byte for byte, with the zip's answers, and only by its own team", async () => {
    const { task, browser, upload, runs } = await takingPart({}, { runQuestions: ["How?"] });
    const zip = zipOf({ "a/crf.tsv": runFinding(4), "a/lstm.tsv": runFinding(5) });
    const { location } = await browser.post(upload, { "answers.0": "By hand" }, file(zip, "all.zip"));
    const other = await PageClient.of(site, await task.team());
    expect((await other.post(`${location}/parts/1`)).status).toBe(404);
    expect((await browser.post(`${location}/parts/2`)).status).toBe(404);
    await browser.post(`${location}/parts/1`);
    expect(await runs()).toMatchObject([
      { status: "rejected" },
      { status: "accepted", name: "lstm", sha256: sha256(runFinding(5)), answers: { "How?": "By hand" } },
    ]);
  });

  test("the example comes from the training data only for those who may download it", async () => {
    const { task, team, browser } = await takingPart(
      {},
      { subtasks: { ner: { ...NER, from: site.clock.inMinutes(5) } } },
    );
    expect(cells(await browser.get(task.path))[0]?.[0]).toBe("document-1");
    site.clock.advance(5);
    await expect
      .poll(async () => ok(await team.get(`${task.path}/examples`)).examples[0].from, { timeout: 60_000 })
      .toBe("training");
    expect(cells(await browser.get(task.path))[0]).toEqual(["train-1", "SINTOMA", "6", "12", "fiebre"]);
    expect((await (await PageClient.of(site)).get(task.path)).html).not.toContain("train-1");
  });
});

describe("leaderboards", () => {
  test("a kept page follows the board, sets no cookie, and is never a signed-in person's", async () => {
    const { task, team, browser } = await takingPart({ scores: "live" });
    const [visitor, address] = [await PageClient.of(site), `${task.board}/leaderboard`];
    for (const [index, right] of [3, 5].entries()) {
      ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(right)));
      await team.get(`${task.board}/intervals?wait=60`);
      expect(all(await browser.get(address), ".row-own")).toHaveLength(index + 1);
      const [first, again] = [await visitor.get(address), await visitor.get(address)];
      expect(cells(first)[0]?.[3]).toBe(f1Finding(right).toFixed(5));
      expect(again.html).toBe(first.html);
      expect(all(again, ".row-own, form")).toEqual([]);
    }
    expect(all(await browser.get(address), ".row-own")).toHaveLength(2);
    expect(visitor.cookies.size).toBe(0);
    const policy = (await visitor.get(address)).headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none';script-src 'self';style-src 'self';/);
  });

  test("views are sorted, starred and downloaded as they are shown, and the overview has a mean", async () => {
    const gold = { ner: "gold.tsv", again: "gold.tsv" };
    const task = await site.task(
      {},
      { subtasks: { ner: NER, again: NER }, phases: { test: phaseOf(gold, { lateRuns: 1 }) } },
    );
    await task.reach("open");
    const [both, one] = [await task.team("=both"), await task.team("R&D")];
    const send = async (team: typeof one, subtask: string, right: number) =>
      ok(await team.upload(`${task.path}/subtasks/${subtask}/runs?wait=60&name=r${right}`, runFinding(right)));
    await Promise.all([send(both, "ner", 2), send(both, "ner", 3), send(both, "again", 6), send(one, "ner", 4)]);
    await task.reach("close");
    await send(one, "ner", 6);
    await task.reach("publish");
    const visitor = await PageClient.of(site);
    const view = (query: string) => visitor.get(`${task.board}/leaderboard?${query}`);
    const shown = async (query: string) => cells(await view(query)).map((row) => `${row[0]} ${row[2]}`);
    expect(await shown("")).toEqual(["1* r6", "1 r4", "2 r3", "3 r2"]);
    expect(await shown("runs=teams&sort=recall&order=ascending")).toEqual(["2 r3", "1 r4", "1* r6"]);
    expect(await shown("view=none&sort=none&sort=__proto__&order=none")).toEqual(await shown(""));

    const json = JSON.parse((await view("runs=teams&sort=run&format=json")).html);
    expect(json.rows.map((row) => row.cells[json.columns.indexOf("F1")])).toEqual([3, 4, 6].map(f1Finding));
    expect(json.rows.map((row) => row.mark)).toEqual([undefined, undefined, "unofficial"]);
    expect((await view("format=csv")).html).toContain("'=both");
    expect((await view("format=tex")).html).toContain("R\\&D");
    expect((await view("view=labels&format=md")).html).toContain("SINTOMA");
    expect((await view("format=exe")).status).toBe(400);

    expect(cells(await visitor.get(`${task.path}/leaderboards`))).toEqual([
      ["=both", ((f1Finding(3) + 1) / 2).toFixed(5), f1Finding(3).toFixed(5), "1.00000"],
      ["R&D", "–", f1Finding(4).toFixed(5), "–"],
    ]);
  });
});
