import { unzipSync, zipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { type Content, ok } from "../../../../../test/site/client.ts";
import { FILES, NER, phaseOf, runFinding, TEXTS } from "../../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../../test/site/page-client.ts";
import { testSite } from "../../../../../test/site/test-site.ts";

const site = await testSite();
afterAll(site.close);

const zip = (files: Record<string, Content>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
const words = (html: string) =>
  html
    .replace(/<[^>]+>/g, " ")
    .replaceAll("&quot;", '"')
    .replace(/\s+/g, " ");

const YAML = `slug: elsewhere
title: From a folder
subtasks:
  ner: { score: symptemist/ner }
phases:
  test:
    texts: textos-clínicos
    documents: gold
    gold: { ner: ../data/gold.tsv }
`;
const FOLDER = {
  "all/task/task.yaml": YAML,
  "all/data/gold.tsv": FILES["gold.tsv"],
  "__MACOSX/task.yaml": "",
  ...Object.fromEntries(
    Object.entries(TEXTS).map(([name, text]) => [`all\\task\\textos-clínicos\\${name}.txt`.normalize("NFD"), text]),
  ),
};

let drafts = 0;

async function draft() {
  const person = await site.person({ mayCreateTasks: true });
  const slug = `draft-${++drafts}`;
  ok(await person.post("/tasks", { slug }));
  const pages = await PageClient.of(site, person);
  const here = `/tasks/${slug}/manage/setup/folder`;
  const send = (content: Content) => pages.post(here, {}, { name: "folder.zip", content });
  async function apply(content: Content) {
    const { html } = await send(content);
    const hidden = [...html.matchAll(/name="(sha256|name|basedOn)" value="([^"]+)"/g)].map((found) => found.slice(1));
    expect((await pages.post(`${here}/apply`, Object.fromEntries(hidden))).status).toBe(303);
    return ok(await person.get(`/tasks/${slug}/document`));
  }
  return { person, slug, send, apply };
}

test("a draft can be discarded", async () => {
  const { person, slug } = await draft();
  const pages = await PageClient.of(site, person);
  expect((await pages.post(`/tasks/${slug}/manage/start/discard`, {})).status).toBe(303);
  expect((await person.get(`/tasks/${slug}`)).status).toBe(404);
});

describe("a task folder", () => {
  test("is read as any system zips it, and comes back out as one that gives the same task", async () => {
    const [first, second] = [await draft(), await draft()];
    const applied = await first.apply(zip(FOLDER));
    expect(Object.values<{ name: string }>(applied.files).map((file) => file.name)).toEqual([
      "gold.tsv",
      "textos-clínicos.zip",
    ]);
    const { bytes } = await first.person.get(`/tasks/${first.slug}/exports/task.zip`);
    expect(Object.keys(unzipSync(bytes)).filter((name) => name.includes(".."))).toEqual([]);
    const again = await second.apply(bytes);
    expect(Object.values(again.files)).toEqual(Object.values(applied.files));
    expect(again.document.subtasks).toEqual(applied.document.subtasks);
  });

  test.for([
    [
      { "task.yaml": YAML.replace("documents", "document") },
      "task.yaml, line 8 phases.test.document document is not a key",
    ],
    [{ "task.yaml": YAML }, "task.yaml, line 9 phases.test.gold.ner ../data/gold.tsv is outside what you sent"],
    [{ ...FOLDER, "all/task/task.yaml": YAML.replace("gold.tsv", "Gold.tsv") }, "There is gold.tsv: mind the capitals"],
    [
      { ...FOLDER, "all/data/gold.tsv": FILES["gold.tsv"].replace("8\t14", "x\t14") },
      "task.yaml, line 9 phases.test.gold.ner gold.tsv, line 2:",
    ],
    [{ "task.yml": YAML }, "Rename task.yml to task.yaml"],
    [{ "a/task.yaml": YAML, "b/task.yaml": YAML }, "This holds 2 task folders"],
  ] as const)("names its mistake: %#", async ([files, message]) => {
    const { send, slug } = await draft();
    expect(words((await send(zip(files))).html)).toContain(message);
    expect((await site.visitor.get(`/tasks/${slug}`)).status).toBe(404);
  });

  test("that is cut short is refused, and one whose times have passed says so first", async () => {
    const { send } = await draft();
    expect(words((await send(zip(FOLDER).slice(0, 300))).html)).toContain("This zip is broken");
    const stale = zip({ ...FOLDER, "all/task/task.yaml": `${YAML}    opens: 2020-01-01 AoE\n` });
    expect(words((await send(stale)).html)).toContain("will take effect at once phases.test.opens");
  });
});

describe("the forms", () => {
  const decoded = (text: string) => text.replaceAll("&quot;", '"').replaceAll("&lt;", "<").replaceAll("&amp;", "&");

  /** What a browser would send of the form that posts to this page's own address. */
  function fieldsOf(html: string, path: string): Record<string, string> {
    const form =
      html
        .split("<form ")
        .find((part) => part.includes(`action="${path}"`))
        ?.split("</form>")[0] ?? "";
    const attribute = (tag: string, name: string) => decoded(new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? "");
    const controls = form.matchAll(/<input [^>]*>|<(select|textarea)( [^>]*)>(.*?)<\/\1>/gs);
    return Object.fromEntries(
      [...controls].flatMap(([whole, kind, tag = whole, inside = ""]) => {
        if (/type="file"/.test(tag) || (/type="(?:radio|checkbox)"/.test(tag) && !/ checked/.test(tag))) return [];
        const option = /<option[^>]* selected[^>]*>/.exec(inside)?.[0] ?? /<option[^>]*>/.exec(inside)?.[0] ?? "";
        const value =
          kind === "textarea" ? decoded(inside).replace(/\r?\n/g, "\r\n") : attribute(kind ? option : tag, "value");
        return [[attribute(tag, "name"), value]];
      }),
    );
  }

  async function editing(task: Awaited<ReturnType<typeof site.task>>) {
    const pages = await PageClient.of(site, task.organizer);
    return {
      source: async () => ok(await task.organizer.get(`${task.path}/document`)),
      async open(rest: string) {
        const path = `${task.path}/manage${rest}`;
        const fields = fieldsOf((await pages.get(path)).html, path);
        return (changes: Record<string, string> = {}) => pages.post(path, { ...fields, ...changes });
      },
    };
  }

  test("saved untouched change nothing, however the task file was written", async () => {
    const ner = {
      ...NER,
      score: { primary: "recall", extends: "symptemist/ner", dropLabels: ["A", "B"] },
      train: { train: "train.tsv" },
      from: "2030-2-1T24:00+01:00",
    };
    const test = phaseOf(
      { ner: "gold.tsv", other: "gold.tsv" },
      {
        texts: { ner: "texts.zip" },
        closes: "2031-03-01T09:00:30.5Z",
        publishes: "2031-4-1 aoe",
        runs: "unlimited",
        runsPerDay: 2,
        official: false,
      },
    );
    const more = {
      description: "about.md",
      agreement: "terms.md",
      questions: ["- Why?", { ask: "Which?", choices: ["This", "That"] }, { ask: "<Plain>?" }],
      files: [{ path: "about.md" }, { path: "terms.md", from: "2020-01-01 AoE" }],
      subtasks: { ner, other: { score: "external", train: "train.tsv" } },
      phases: { test },
    };
    const task = await site.task({}, more, {
      "about.md": "\n# About\r\n\r\nIt & more.\r\n",
      "terms.md": "\ufeffTerms.\r\n",
    });
    const { source, open } = await editing(task);
    const before = await source();
    for (const rest of [
      "/setup",
      "/setup/registration",
      "/setup/files",
      "/setup/subtasks/ner",
      "/setup/subtasks/other",
      "/phases/test",
    ]) {
      expect((await (await open(rest))()).status, rest).toBe(303);
      expect(await source(), rest).toEqual(before);
    }
  });

  test("refuse a time that has passed, and one with no zone", async () => {
    const task = await site.task();
    await task.reach("open", "close", "publish");
    const save = await (await editing(task)).open("/phases/test");
    const refused = await save({ "releasesGold:day": "2020-01-01", "releasesGold:zone": "AoE" });
    expect(words(refused.html)).toContain("That time has passed");
    expect(words((await save({ "releasesGold:day": "2040-01-01" })).html)).toContain("has no time zone");
    expect(ok(await site.visitor.get(task.path)).phases[0].stage).toBe("published");
  });

  test("let a closed phase close later, even in the past, which makes late runs on-time", async () => {
    const task = await site.task({ opens: "2020-01-01 AoE", closes: "2029-12-01 AoE", lateRuns: 1 });
    const team = await task.team();
    const { id } = ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(2)));
    site.clock.advance(120);
    await (await (await editing(task)).open("/phases/test"))({
      "closes:day": "2030-01-01",
      "closes:time": "01:00",
      "closes:zone": "UTC",
    });
    expect(ok(await team.get(`/runs/${id}`)).timing).toBe("on-time");
  });

  test("do not write over what a co-organizer saved meanwhile", async () => {
    const task = await site.task();
    const { source, open } = await editing(task);
    const save = await open("/setup");
    ok(await task.push({}, { title: "Theirs" }));
    const { status, html } = await save({ title: "Mine" });
    expect([status, (await source()).document.title]).toEqual([409, "Theirs"]);
    expect(html).toContain('value="Mine"');
  });

  test("add and remove a phase and a sub-task, and stage a change of scoring", async () => {
    const task = await site.task();
    const { source, open } = await editing(task);
    await (await open("/setup/new-subtask"))({ name: "free", score: "external" });
    await (await open("/new-phase"))({ name: "later", "gold:free": "path:gold.tsv" });
    expect((await source()).document.phases.later.gold).toEqual({ free: "gold.tsv" });
    expect(words((await (await open("/new-phase"))({ name: "later" })).html)).toContain("This name is taken");
    await (await PageClient.of(site, task.organizer)).post(`${task.path}/manage/setup/subtasks/free/remove`);
    expect(Object.keys((await source()).document.phases)).toEqual(["test"]);

    await task.reach("open");
    ok(await (await task.team()).upload(`${task.board}/runs?wait=60`, runFinding(3)));
    const { location } = await (await open("/setup/subtasks/ner"))({ primary: "recall", dropLabels: "A, B" });
    expect(location).toBe(`${task.path}/manage/correction`);
    expect((await source()).document.subtasks.ner.score).toEqual({
      extends: "symptemist/ner",
      primary: "recall",
      dropLabels: ["A", "B"],
    });
  });
});

test("the runs page retries and rejects a failed run, and withdraws an uploaded baseline", async () => {
  const task = await site.task();
  await task.reach("open");
  const [team, pages] = [await task.team(), await PageClient.of(site, task.organizer)];
  const runs = `${task.path}/manage/runs`;
  const statusOf = async (id: string) => ok(await task.organizer.get(`/runs/${id}?wait=60`)).status;
  const { id } = await site.withoutWorker(async () => {
    const queued = ok(await team.upload(`${task.board}/runs`, runFinding(2, 81)));
    await site.context.blobs.remove(queued.sha256);
    return queued;
  });
  expect(await statusOf(id)).toBe("failed");
  expect((await pages.get(`${runs}?status=failed`)).html).toContain(`${runs}/${id}/retry?status=failed`);
  expect((await pages.post(`${runs}/${id}/retry?status=failed`)).location).toBe(`${runs}?status=failed`);
  expect(await statusOf(id)).toBe("failed");
  expect((await pages.post(`${runs}/${id}/reject`, { reason: "" })).status).toBe(400);
  await pages.post(`${runs}/${id}/reject`, { reason: "The file is lost. Please send it again." });
  expect(await statusOf(id)).toBe("rejected");

  const file = { name: "ours.tsv", content: runFinding(4) };
  const { location } = await pages.post(`${task.path}/manage/upload-baseline`, { board: "test/ner" }, file);
  const baseline = location?.split("/").at(-1) ?? "";
  expect(await statusOf(baseline)).toBe("accepted");
  await pages.post(`${runs}/${baseline}/withdraw`);
  expect(await statusOf(baseline)).toBe("withdrawn");
});
