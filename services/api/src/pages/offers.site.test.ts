import { parseHTML } from "linkedom";
import { afterAll, describe, expect, test } from "vitest";
import { ok } from "../../../../test/site/client.ts";
import { crawl } from "../../../../test/site/crawl.ts";
import { NER, phaseOf, runFinding, zipOf } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { type Person, testSite } from "../../../../test/site/test-site.ts";

const site = await testSite();
afterAll(site.close);

async function look(person: Person | undefined, path: string) {
  const { html } = await (await PageClient.of(site, person)).get(path);
  const main = parseHTML(html).document.querySelector("main");
  const texts = (selector: string): string[] => [...main.querySelectorAll(selector)].map((each) => each.textContent);
  return { texts, buttons: texts(".button"), words: main.textContent as string };
}

async function takingPart(phase: object = {}, more: object = {}) {
  const task = await site.task(phase, more);
  await task.reach("open");
  const team = await task.team();
  const send = async (content: string | Uint8Array, query = "wait=60") =>
    ok(await team.upload(`${task.board}/runs?${query}`, content, typeof content === "string" ? "a.tsv" : "a.zip"));
  return { task, team, send, slots: () => look(team, `${task.path}/runs`) };
}

/** Its second phase hands out the mentions that the first asks for. */
const TWO_PHASES = {
  subtasks: { ner: NER, linking: { ...NER, score: "symptemist/linking" } },
  phases: { test: phaseOf({ ner: "gold.tsv" }, { counts: "chosen" }), next: phaseOf({ linking: "gold.tsv" }) },
};

describe("no button is offered that would be refused", () => {
  test("opening while that would leak, and choosing or extending once the answers are out", async () => {
    const { task, team, send, slots } = await takingPart({}, TWO_PHASES);
    const { id } = await send(runFinding(3));
    for (const page of ["/manage", "/manage/phases"]) {
      const { buttons, words } = await look(task.organizer, task.path + page);
      expect(buttons.filter((label) => label.endsWith("now…"))).toEqual(["Close now…"]);
      expect(words).toContain("has closed for every team");
    }
    await task.reach("close");
    expect((await slots()).buttons).toContain("Choose for ranking");
    expect((await look(task.organizer, `${task.path}/manage/upload`)).buttons).toEqual([]);
    ok(await task.act("open", "next"));
    expect((await team.post(`/runs/${id}/choose`)).status).toBe(409);
    expect([...(await slots()).buttons, ...(await look(team, `/runs/${id}`)).buttons].join()).not.toContain("Choose");
    expect((await look(task.organizer, `${task.path}/manage/phases`)).texts("[name=phase] option")).toEqual(["next"]);
  });

  test("replacing a run whose replacement is being scored", async () => {
    const { send, slots } = await takingPart();
    const { id } = await send(runFinding(3));
    expect((await slots()).buttons).toContain("Replace");
    await site.withoutWorker(async () => {
      await send(runFinding(4, 7), `replace=${id}`);
      expect((await slots()).buttons).not.toContain("Replace");
    });
  });

  test.each([{ runs: 1 }, { runsPerDay: 1 }])("uploading past %j", async (limit) => {
    const { task, team, send, slots } = await takingPart({ ...limit, scores: "own" });
    const zip = await send(zipOf({ "a.tsv": runFinding(4), "b.tsv": runFinding(5) }));
    const uploads = async () => {
      const pages = [slots(), look(team, `/runs/${zip.id}`), look(team, `${task.board}/upload`)];
      return (await Promise.all(pages)).map(({ buttons }) => buttons.some((label) => label.startsWith("Upload")));
    };
    expect(await uploads()).toEqual([true, true, true]);
    const { location } = await (await PageClient.of(site, team)).post(`/runs/${zip.id}/parts/0`);
    expect(location).not.toContain(zip.id);
    expect(await uploads()).toEqual([false, false, false]);
  });

  test("removing a phase or a sub-task that has an uploaded baseline", async () => {
    const task = await site.task();
    const removals = async () => {
      const pages = ["phases/test", "setup/subtasks/ner"].map((page) =>
        look(task.organizer, `${task.path}/manage/${page}`),
      );
      return (await Promise.all(pages)).flatMap(({ buttons }) => buttons.filter((label) => label === "Remove it"));
    };
    expect(await removals()).toHaveLength(2);
    ok(await task.organizer.upload(`${task.board}/baselines?wait=60`, runFinding(3)));
    expect(await removals()).toEqual([]);
  });

  test("registering again after leaving a team that has a run", async () => {
    const { task, team, send } = await takingPart();
    await send(runFinding(3));
    ok(await team.post(`${task.path}/leave`));
    const { buttons, words } = await look(team, task.path);
    expect([buttons, words]).toEqual([[], expect.stringContaining("can only go back to that one")]);
    expect((await (await PageClient.of(site, team)).get(`${task.path}/register`)).location).toBe(task.path);
  });

  test("deleting the account of the only organizer or administrator", async () => {
    const people = [(await site.task()).organizer, await site.person({ administrator: true }), await site.person()];
    const pages = await Promise.all(people.map((person) => look(person, "/account")));
    expect(pages.map(({ buttons }) => buttons.includes("Delete my account…"))).toEqual([false, false, true]);
  });
});

test("the set-up's warnings are on the dashboard too, with keys as code and a user's text as it was typed", async () => {
  const task = await site.task({ texts: undefined });
  for (const page of ["/manage", "/manage/setup", "/manage/phases/test"]) {
    const { texts, words } = await look(task.organizer, task.path + page);
    expect(texts(".notice.warning code")).toContain("texts");
    expect(words).not.toMatch(/`|Nothing needs/);
  }
  expect((await look(undefined, "/api")).words).not.toContain("`");
  const pages = await PageClient.of(site, task.organizer);
  const name = "`a` *b* <i>";
  const { html } = await pages.post(`${task.path}/manage/setup/new-subtask`, {
    name: "other",
    score: "mentions",
    labels: "A",
    primary: name,
  });
  expect(parseHTML(html).document.querySelector("main").textContent).toContain(`"${name}"`);
});

test("the front page has twelve tasks in each state, all of one's own, and a way to the rest", async () => {
  const [coming, open] = [await site.task(), await site.task({ opens: "2020-01-01 AoE" })];
  const finish = () => site.task({ opens: "2020-01-01 AoE", closes: "2021-01-01 AoE" });
  const oldest = await finish();
  site.clock.advance(1);
  for (let made = 0; made < 12; made += 1) await finish();
  const { tasks, totals } = ok(await site.visitor.get("/tasks"));
  const states = Object.fromEntries(tasks.map(({ slug, state }) => [slug, state]));
  expect([states[open.slug], states[coming.slug]]).toEqual(["open", "coming"]);
  const front = await look(undefined, "/");
  expect(front.texts("h2")).toEqual(["Open now", "Coming up", "Finished"]);
  expect(front.texts("#finished .card")).toHaveLength(12);
  expect(front.texts("#finished .button")).toEqual([`Show all ${totals.finished}`]);
  expect((await look(oldest.organizer, "/")).texts("#finished .card")).toHaveLength(13);
  expect((await look(undefined, "/?tasks=all")).texts(".card")).toHaveLength(tasks.length);
});

test("in a task with nothing in it, every page, section and list says so", async () => {
  const task = await site.task({}, { subtasks: {}, phases: {} });
  const blanks = async (person: Person, ...starts: string[]) => {
    const pages = await crawl(await PageClient.of(site, person), starts, task.path);
    return pages.flatMap(({ path, status, document }) => {
      const found = document?.querySelectorAll(
        "main :is(ul, ol, dl, tbody, select):empty, :is(main, .section, .card) > .heading:last-child",
      );
      return [...(status >= 400 ? [`${status}`] : []), ...(found ?? [])].map((each) => `${path}: ${each}`);
    });
  };
  expect(await blanks(task.organizer, task.path, `${task.path}/manage/agreements`)).toEqual([]);
  expect(await blanks(await task.team(), task.path)).toEqual([]);
});
