import { afterAll, expect, test } from "vitest";
import { ok } from "../site/client.ts";
import { GOLD, NER, runFinding, table } from "../site/invented-task.ts";
import { PageClient } from "../site/page-client.ts";
import { testSite } from "../site/test-site.ts";

const sites = await Promise.all([testSite(), testSite()]);
afterAll(() => Promise.all(sites.map((site) => site.close())));

/** The second scores note-4 and leaves note-1 and note-2 as background. */
const GOLDS = [
  table(GOLD),
  table([
    ["note-3", "tos"],
    ["note-4", "fiebre"],
  ]),
];

const RUNS = [
  runFinding(6),
  table([["note-4", "fiebre"]]),
  runFinding(2).replaceAll("note-1", "note-9"),
  runFinding(5).replace("\t8\t14\t", "\t9\t15\t"),
  runFinding(5).replace("SINTOMA", "SIGNO"),
];

/** Every answer that a team can get through a blind phase, with only ids and a page's form token blanked. */
async function transcript(site, gold, phase) {
  const subtasks = { ner: { ...NER, baselines: phase.texts ? ["vocabulary-transfer"] : [] } };
  const task = await site.task(phase, { subtasks }, { "gold.tsv": gold });
  const team = await task.team();
  const browser = await PageClient.of(site, team);
  const heard = [];
  const note = (what, status, text) =>
    heard.push(
      `${what} ${status} ${text}`
        .replaceAll(site.url, "")
        .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, "ID")
        .replace(/name="_csrf" value="[^"]+"/g, ""),
    );
  const ids = [];

  async function readEverything() {
    const values = {
      task: task.slug,
      subtask: "ner",
      phase: "test",
      action: "publish",
      name: "train.tsv",
      part: "0",
      team: team.name,
    };
    for (const { method, url } of site.api.routeList.filter(
      (route) => route.method === "GET" && /:task|\/runs\/|\/tasks$|^\/$/.test(route.url),
    )) {
      for (const id of url.startsWith("/runs/") || url.includes("v1/runs/") ? ids : ["none"]) {
        const address = url.replace(/:(\w+)/g, (_, name) => values[name] ?? id);
        const answer = url.startsWith("/api/v1/") ? await team.get(address.slice(7)) : await browser.get(address);
        note(`${method} ${url}`, answer.status, answer.html ?? answer.bytes.toString("latin1"));
      }
    }
  }

  await readEverything();
  await task.reach("open");
  for (const run of RUNS) {
    const [check, upload] = [
      await team.upload(`${task.board}/checks`, run),
      await team.upload(`${task.board}/runs?wait=60`, run),
    ];
    for (const answer of [check, upload]) note("upload", answer.status, answer.bytes);
    ids.push(ok(upload).id);
  }
  note("withdraw", 0, (await team.delete(`/runs/${ids[1]}`)).bytes);
  await readEverything();
  await task.reach("close");
  await readEverything();
  await task.reach("publish");
  return { heard, scores: ok(await team.get(`${task.board}/leaderboard`)).rows.map((row) => row.score) };
}

test.each([
  ["with texts", { texts: "texts.zip" }],
  ["with no texts to check names against", { texts: undefined, documents: undefined }],
])(
  "two sites that differ only in their gold and background tell a team the same, %s",
  async (_, phase) => {
    const [one, other] = await Promise.all(sites.map((site, index) => transcript(site, GOLDS[index], phase)));
    expect(one.heard).toEqual(other.heard);
    expect(one.scores).not.toEqual(other.scores);
  },
  600_000,
);
