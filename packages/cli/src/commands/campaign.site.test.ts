import { statSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Client, ok } from "../../../../test/site/client.ts";
import { actingAs, goldrun, goldrunJson } from "../../../../test/site/command.ts";
import { zipOf } from "../../../../test/site/invented-task.ts";
import { type ScratchFolder, scratchFolder } from "../../../../test/site/scratch-folder.ts";
import { PASSWORD, type TestSite, testSite } from "../../../../test/site/test-site.ts";

let site: TestSite;
beforeAll(async () => {
  site = await testSite({ GOLDRUN_LIMIT_UPLOAD_MB: "1" });
});
afterAll(() => site.close());

/** The command, in this folder and as this person. */
function terminalOf(person: Client, folder: ScratchFolder) {
  const options = { ...actingAs(person), cwd: folder.path };
  return {
    run: (call: string) => goldrun(call.split(" "), options),
    json: (call: string) => goldrunJson(call.split(" "), options),
  };
}

test("a push changes nothing when it is wrong or dry, and then sends only what is new", async () => {
  const folder = scratchFolder("messages");
  const person = await site.person({ mayCreateTasks: true });
  const organizer = terminalOf(person, folder);
  expect((await organizer.run("task push --dry-run")).stdout).toContain("+ phases.evaluation.runs: 3");
  folder.edit("task.yaml", "[train.tsv]", "[gold.tsv]");
  expect(await organizer.run("task push")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^task.yaml:12: subtasks.topic.train.0: /),
  });
  expect((await person.get("/tasks/messages")).status).toBe(404);

  folder.edit("task.yaml", "[gold.tsv]", "[train.tsv]");
  expect((await organizer.json("task push")).uploaded).toHaveLength(4);
  ok(await person.post("/tasks/messages/phases/evaluation/open"));
  folder.edit("task.yaml", "runs: 3", "runs: 2");
  const lowered = await organizer.run("task push");
  expect(lowered.status).toBe(1);
  expect(lowered.stderr).toMatch(/^task.yaml:18: phases.evaluation.runs: .*cannot go below 3/);
  folder.edit("task.yaml", "runs: 2", "runs: 4");
  expect(await organizer.json("task push")).toMatchObject({
    uploaded: [],
    changes: [{ key: "phases.evaluation.runs", before: "3", after: "4" }],
  });
});

test("a campaign runs from a terminal, from the first push to the release of corrected gold", async () => {
  const folder = scratchFolder("symptoms");
  folder.edit("task.yaml", "scores: live", "runs: 2");
  const organizer = terminalOf(await site.person({ mayCreateTasks: true }), folder);
  await organizer.json("task push");
  expect((await organizer.run("task open symptoms --dry-run")).stdout).toMatch(
    /evaluation\/ner +texts +admitted teams/,
  );
  await organizer.json("task open symptoms");
  const team = terminalOf(await site.team("symptoms", "Alder"), folder);

  const rejected = await team.run("submit symptoms/ner samples/wrong-offsets.tsv");
  expect(rejected.status).toBe(1);
  expect(rejected.stderr).toMatch(/^samples\/wrong-offsets.tsv:2: error: /);
  expect((await team.run("submit symptoms/ner samples/missing-column.tsv --check")).status).toBe(1);
  folder.write("huge.tsv", "x".repeat(30_000_000));
  expect((await team.run("submit symptoms/ner huge.tsv")).stderr).toMatch(/^An upload may be at most 1 MB.*\n$/);

  folder.write("brat/note-01.ann", "T1\tSYMPTOM 13 18\tfever\n");
  const first = await team.json("submit symptoms/ner brat");
  expect(first).toMatchObject({ name: "brat", status: "accepted", result: null, repeated: false });
  const waiting = await site.withoutWorker(() => team.run("submit symptoms/ner samples/good.tsv --wait 0.1"));
  expect(waiting).toMatchObject({ status: 3, stdout: expect.stringContaining("no verdict yet") });
  expect(await team.json("submit symptoms/ner samples/good.tsv")).toMatchObject({ status: "accepted", repeated: true });
  const full = await team.run("submit symptoms/ner samples/with-warnings.tsv --json");
  expect([full.status, JSON.parse(full.stdout).code]).toEqual([1, "no-slots"]);
  await team.json(`withdraw ${first.id}`);
  expect((await team.run("runs")).stdout).toContain("Slots used: 1 of 2");
  expect((await team.run("leaderboard symptoms/ner")).status).toBe(1);

  await organizer.json("task close symptoms");
  folder.edit("gold.tsv", /^.*chills\n/m, "");
  expect((await organizer.json("task push")).staged).toEqual(["evaluation/ner"]);
  await organizer.json("task correction symptoms --discard");
  await organizer.json("task push");
  expect((await organizer.run("task correction symptoms --apply")).stdout).toMatch(
    /Alder +good +0.85714 +1 +0.87500 +1/,
  );
  for (const action of ["publish", "release-gold"]) await organizer.json(`task ${action} symptoms evaluation`);
  expect((await team.run("leaderboard symptoms/ner --format csv")).stdout).toMatch(/^1,1,Alder,good,on-time,.*0\.875/m);

  await team.json("download symptoms --unzip");
  expect(folder.read("symptoms/ner/evaluation/gold.tsv")).toBe(folder.read("gold.tsv"));
  expect(folder.read("symptoms/ner/train/train-1.ann")).toBe(folder.read("train/train-1.ann"));
  expect(folder.read("symptoms/ner/evaluation/texts/note-02.txt")).toBe(folder.read("texts/note-02.txt"));
  folder.write("symptoms/ner/evaluation/gold.tsv", "my notes");
  expect((await team.run("download symptoms")).status).toBe(1);
  expect(folder.read("symptoms/ner/evaluation/gold.tsv")).toBe("my notes");
});

test("login saves a token that only its owner can read, and logout revokes it", async () => {
  const [folder, { email }] = [scratchFolder(), await site.person()];
  const env = { XDG_CONFIG_HOME: folder.path };
  const login = (input: string) => goldrun(["login", `${site.url}/tasks/x`, "--email", email], { env, input });
  expect((await login("wrong")).status).toBe(2);
  expect((await login(`${PASSWORD}\n`)).status).toBe(0);
  expect(statSync(folder.at("goldrun/sites.json")).mode & 0o777).toBe(0o600);
  const token = JSON.parse(folder.read("goldrun/sites.json")).tokens[site.url];
  await goldrunJson(["logout"], { env });
  const again = await goldrun(["login", "--with-token"], { env, input: token });
  expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining("revoked") });
});

const CODALAB_SCRIPT = `import { readdirSync, readFileSync, writeFileSync } from "node:fs";
const [input, output] = process.argv.slice(2);
const [name] = readdirSync(input + "/res");
if (name !== "run.jsonl" || process.env.GOLDRUN_TOKEN) throw new Error("got " + name + " or a token");
const rows = (path) => readFileSync(input + path, "utf8").trim().split("\\n").map((line) => JSON.parse(line));
const missing = rows("/ref/gold.jsonl").length - rows("/res/run.jsonl").length;
writeFileSync(output + "/scores.txt", "missing: " + missing + "\\nother: 1\\n");
`;

test("an organizer's script scores each run that needs it, against staged gold too, and past a bad run", async () => {
  const folder = scratchFolder("headlines");
  const organizer = terminalOf(await site.person({ mayCreateTasks: true }), folder);
  await organizer.json("task push");
  await organizer.json("task open headlines");
  const [team, board] = [await site.team("headlines"), "/tasks/headlines/subtasks/headlines"];
  const good = folder.read("samples/good.jsonl");
  const bad = ok(await team.upload(`${board}/runs?name=bad`, "not JSON", "bad.jsonl"));
  ok(await team.upload(`${board}/runs?name=short`, zipOf({ "run.jsonl": good.replace(/.*\n/, "") }), "short.zip"));
  ok(await team.upload(`${board}/runs?name=good`, good, "$(id); -rf.jsonl"));

  folder.write("codalab.mjs", CODALAB_SCRIPT);
  expect((await organizer.run("task score --with codalab.mjs")).stderr).toContain("Give --primary");
  const first = await organizer.run("task score --with codalab.mjs --primary missing --lower-is-better --json");
  expect(first.status).toBe(1);
  expect(JSON.parse(first.stdout).runs).toMatchObject([
    { failure: expect.stringMatching(/ended with 1/) },
    { score: 1 },
    { score: 0 },
  ]);
  await organizer.json(`task reject ${bad.id} --reason Unreadable.`);

  folder.edit("gold.jsonl", /$/, '{"id": "story-4", "headline": "More"}\n');
  await organizer.json("task push");
  const staged = await organizer.json("task score headlines --with codalab.mjs");
  expect(staged.runs).toMatchObject([
    { staged: true, score: 2 },
    { staged: true, score: 1 },
  ]);
  await organizer.json("task correction headlines --apply");
  expect((await organizer.json("leaderboard headlines")).rows).toMatchObject([
    { name: "good", score: 1 },
    { name: "short", score: 2 },
  ]);

  const own = await organizer.run(
    "task score --with score.mjs --primary word_f1 --again --dry-run -- {gold} {input}/res/run.jsonl",
  );
  expect(own.stdout).toMatch(/good +current +word_f1 +0\.4/);
});
