import { afterAll, beforeAll, expect, test } from "vitest";
import { accounts } from "../../../../packages/platform/src/tables.ts";
import { ok, sha256 } from "../../../../test/site/client.ts";
import { type Crawled, crawl } from "../../../../test/site/crawl.ts";
import { FILES, inventedTask, NER, phaseOf, runFinding, zipOf } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { type Person, type TestSite, testSite } from "../../../../test/site/test-site.ts";

/** Text that would leave an element or an attribute called `x-marked` wherever it was taken for markup. */
const marked = (what: string) => `${what}</title></textarea>'" x-marked="<x-marked>&amp;`;
const markedFile = (what: string) => `${what}' x-marked='<x-marked>`;
const PROSE = `${marked("prose")}\n\n<script>x</script>\n\n[a](javascript:x) ![b](javascript:x) [c](https://example.org "${marked("c")}")`;

let site: TestSite;
const people: Record<string, Person | undefined> = { visitor: undefined };

async function stageTask(slug: string, organizer: Person, member: Person) {
  const extra = `${markedFile("guidelines")}.txt`;
  const document = inventedTask(
    slug,
    {},
    {
      title: marked("task"),
      description: "about.md",
      agreement: "about.md",
      registration: "approval",
      questions: [marked("question")],
      runQuestions: [marked("run question"), { ask: "Which?", choices: [marked("choice"), "None"] }],
      files: [{ path: extra }],
      subtasks: {
        ner: { ...NER, title: marked("sub-task"), baselines: ["vocabulary-transfer"] },
        linking: { ...NER, score: "symptemist/linking" },
        own: { score: "external" },
      },
      phases: {
        test: phaseOf({ ner: "gold.tsv", own: "gold.tsv" }, { title: marked("phase"), counts: "chosen", lateRuns: 1 }),
        next: phaseOf({ linking: "gold.tsv" }),
      },
    },
  );
  ok(await organizer.push(document, { ...FILES, "about.md": PROSE, [extra]: "Read me." }));
  const task = `/tasks/${slug}`;
  ok(await organizer.post(`${task}/announcements`, { title: marked("announcement"), text: PROSE }));
  const agreement = ok(await member.get(task)).agreement.version;
  const register = async (who: Person, name: string) => {
    const details = { affiliation: marked("affiliation"), country: "ES", answers: [marked("answer")], agreement };
    return ok(await who.post(`${task}/teams`, { name: marked(name), ...details })).id;
  };
  ok(await organizer.post(`${task}/teams/${await register(member, "team")}/approve`));
  await register(people.waiting as Person, "waiting team");
  const removed = await register(people.removed as Person, "removed team");
  ok(await organizer.post(`${task}/teams/${removed}/remove`, { reason: marked("reason") }));

  ok(await organizer.post(`${task}/phases/test/open`));
  const upload = async (subtask: string, content: string | Uint8Array, name: string) => {
    const fields = { name: marked(name), "answers.0": marked("run answer"), "answers.1": marked("choice") };
    return ok(
      await member.upload(`${task}/subtasks/${subtask}/runs?wait=60`, content, `${markedFile("file")}.tsv`, fields),
    );
  };
  await upload("ner", runFinding(5), "run");
  await upload("ner", `${runFinding(3)}note-1\t<x-marked>\t0\t7\t<x-marked> x-marked=1\t1\n`, "warned run");
  await upload("ner", `${marked("line")}\n`, "rejected run");
  await upload("ner", zipOf({ [`${markedFile("part")}.tsv`]: runFinding(4), "2.tsv": runFinding(6) }), "zip");
  return { task, upload };
}

beforeAll(async () => {
  site = await testSite();
  for (const role of ["newcomer", "waiting", "removed", "member"]) people[role] = await site.person();
  const [organizer, member] = [await site.person({ mayCreateTasks: true }), people.member as Person];
  Object.assign(people, { organizer, administrator: await site.person({ administrator: true }) });
  await site.context.db.update(accounts).set({ name: marked("person") });

  await stageTask("open", organizer, member);
  const { task, upload } = await stageTask("finished", organizer, member);
  const act = async (...actions: string[]) => {
    for (const action of actions) ok(await organizer.post(`${task}/phases/${action}`));
  };
  const { id } = await upload("own", "anything", "external run");
  const score = { gold: sha256(FILES["gold.tsv"]), primary: marked("metric"), metrics: { [marked("metric")]: 0.5 } };
  ok(await organizer.put(`/runs/${id}/score`, score));
  await act("test/close", "next/open");
  await upload("ner", runFinding(6), "late run");
  await upload("linking", runFinding(4), "linking run");
  await act("next/close", "test/publish", "next/publish", "test/release-gold", "next/release-gold");
});

afterAll(() => site?.close());

function faultsOf({ path, from, status, document }: Crawled): string[] {
  if (status >= 400) return [`${status} ${path}, linked from ${from}`];
  if (!document) return [];
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const isForm = (action: string) => site.api?.findRoute({ method: "POST", url: action.split(/[?#]/)[0] as string });
  return [
    ...all("x-marked, [x-marked], body script, [style], [href^='javascript:'], [src^='javascript:']"),
    ...all("a[href^='#']").filter((link) => !document.getElementById(link.getAttribute("href").slice(1))),
    ...all("form[method=post]").filter(
      (form) => !isForm(form.getAttribute("action")) || !form.querySelector("[name=_csrf]"),
    ),
  ].map((element) => `${path}: ${element.outerHTML.slice(0, 200)}`);
}

const PUBLIC = ["task", "sub-task", "phase", "announcement", "prose", "team", "run", "late run"];

test.each([
  ["visitor", PUBLIC],
  ["newcomer", [...PUBLIC, "person", "question"]],
  ["waiting", [...PUBLIC, "waiting team"]],
  ["removed", [...PUBLIC, "reason"]],
  ["member", [...PUBLIC, "rejected run", "run answer", "choice", "answer"]],
  ["organizer", [...PUBLIC, "rejected run", "affiliation", "waiting team"]],
  ["administrator", [...PUBLIC, "person"]],
])("no link is broken and no user's text is markup, for the %s", async (role, texts) => {
  const pages = await crawl(await PageClient.of(site, people[role]));
  expect(pages.flatMap(faultsOf)).toEqual([]);
  const words = pages.map(({ document }) => document?.body.textContent).join("\n");
  // Markdown reads the entity at the end, as it should.
  expect(texts.filter((what) => !words.includes(marked(what).slice(0, what === "prose" ? -4 : undefined)))).toEqual([]);
});
