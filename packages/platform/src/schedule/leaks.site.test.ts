import { unzipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { ok, refusal } from "../../../../test/site/client.ts";
import { FILES, GOLD, NER, phaseOf, runFinding, TEXTS, table, zipOf } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { testSite } from "../../../../test/site/test-site.ts";
import { cleanUp } from "../files/clean-up.ts";

const site = await testSite();
const { clock } = site;
afterAll(site.close);

const errors = (answer) =>
  answer.body.findings.filter((found) => found.severity === "error").map((found) => found.code);
const subtasks = { ner: NER, linking: { score: "symptemist/linking" } };
const UNLIMITED = { official: false, scores: "live", runs: "unlimited" };
const twoPhases = (first = {}, second = {}, gold = { linking: "gold.tsv" }) => ({
  subtasks,
  phases: { test: phaseOf({ ner: "gold.tsv" }, first), second: phaseOf(gold, second) },
});

test("a phase that hands out mentions waits for the one that must find them, whose gold waits for it in turn", async () => {
  const task = await site.task({}, twoPhases({ lateRuns: 1 }));
  const [team, linking] = [await task.team(), `${task.path}/subtasks/linking`];
  await task.reach("open");
  expect(refusal(await task.act("open", "second"))).toEqual([409, "would-leak"]);
  expect(refusal(await team.get(`${linking}/mentions`))).toEqual([403, "not-open"]);
  await task.reach("close");
  const extend = (closes) => task.organizer.put(`${task.path}/phases/test/extensions/${team.name}`, { closes });
  ok(await extend(clock.inMinutes(10)));
  expect(refusal(await task.act("open", "second"))).toEqual([409, "would-leak"]);
  clock.advance(10);
  ok(await task.act("open", "second"));

  const { bytes, headers } = await team.get(`${linking}/mentions`);
  expect(headers.get("content-length")).toBe(String(bytes.length));
  const mentions = String(bytes);
  expect(mentions).toContain("note-3\tSINTOMA\t17\t22\tmareo\n");
  expect(mentions).not.toMatch(/10\d/);
  expect(refusal(await extend(clock.inMinutes(10)))).toEqual([409, "out-of-order"]);
  expect(ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(6))).timing).toBe("after-gold");
  expect(ok(await team.upload(`${linking}/runs?wait=60`, runFinding(3))).timing).toBe("on-time");

  expect((await task.act("publish")).body.detail).toContain("late runs");
  ok(await task.act("close", "second"));
  await task.reach("publish", "release-gold");
  ok(await task.act("publish", "second"));
  expect(ok(await site.visitor.get(`${linking}/leaderboard`)).rows).toMatchObject([
    { rank: 1, metrics: { accuracy: 0.5 } },
  ]);
  expect(ok(await site.visitor.get(`${task.board}/leaderboard`)).rows).toMatchObject([{ official: false, rank: 1 }]);
});

test("gold is not released while a board that shares it is pending", async () => {
  const task = await site.task({}, twoPhases({}, {}, { linking: "part.tsv" }), { "part.tsv": table(GOLD.slice(0, 2)) });
  await task.reach("open", "close", "publish");
  expect(refusal(await task.act("release-gold"))).toEqual([409, "would-leak"]);
});

test("a push is judged on the whole schedule that would result", async () => {
  const task = await site.task();
  const refused = async (more) => errors(await task.push({}, more));
  const [soon, later, last] = [10, 20, 30].map(clock.inMinutes);
  const again = { ner: "gold.tsv" };
  expect(await refused({ subtasks, phases: { test: phaseOf({ ner: "gold.tsv", linking: "gold.tsv" }) } })).toEqual([
    "leaks-mentions",
  ]);
  expect(await refused(twoPhases({ closes: later }, { opens: soon }))).toEqual(["leaks-mentions"]);
  expect(
    await refused(twoPhases({ closes: soon, publishes: soon, releasesGold: later }, { opens: soon, closes: last })),
  ).toEqual(["leaks-gold"]);
  expect(await refused(twoPhases({ closes: later }, { opens: soon, scores: "own", official: false }, again))).toEqual([
    "leaks-scores",
  ]);
  expect(await refused(twoPhases({ closes: soon }, { opens: soon, closes: later, releasesGold: later }))).toEqual([]);
  expect(errors(await task.push({ runs: "unlimited", scores: "live" }))).toEqual(["needs-runs-per-day"]);
});

test("after the event, an unofficial phase stays open on the released gold and ranks every run", async () => {
  const task = await site.task({}, twoPhases({}, UNLIMITED, { ner: "gold.tsv" }));
  await task.reach("open", "close", "publish");
  expect(refusal(await task.act("open", "second"))).toEqual([409, "would-leak"]);
  await task.reach("release-gold");
  clock.advance(1);
  ok(await task.act("open", "second"));
  const run = ok(await (await task.team()).upload(`${task.board}/runs?wait=60`, runFinding(6)));
  expect(run).toMatchObject({ phase: "second", timing: "after-gold", result: { metrics: { f1: 1 } } });
  expect(ok(await site.visitor.get(`${task.board}/leaderboard`))).toMatchObject({
    official: false,
    rows: [{ rank: 1, teamRank: 1 }],
  });
  expect(errors(await task.push({}, twoPhases({}, { ...UNLIMITED, official: true }, { ner: "gold.tsv" })))).toEqual([
    "leaks-gold",
  ]);
});

test("an unlimited live board takes no run while the release that it counts on is held back", async () => {
  const [soon, later] = [10, 20].map(clock.inMinutes);
  const phases = (first, second = {}) => twoPhases(first, { ...UNLIMITED, ...second }, { ner: "gold.tsv" });
  const byHand = await site.task({}, phases({ closes: soon, releasesGold: soon }));
  const neverPublished = phases({ closes: soon, releasesGold: soon }, { opens: later });
  expect(errors(await byHand.push({}, neverPublished))).toEqual(["needs-runs-per-day"]);

  const scheduled = await site.task(
    {},
    phases({ closes: soon, publishes: soon, releasesGold: soon }, { opens: later }),
  );
  const team = await scheduled.team();
  const probe = () => team.upload(`${scheduled.board}/runs?phase=second`, runFinding(2));
  const shown = async () => [
    ok(await team.get(scheduled.path)).phases[1].stage,
    ok(await team.get(`${scheduled.board}/runs?phase=second`)).nextUpload.mayCheck,
  ];
  for (const task of [byHand, scheduled]) await task.reach("open");
  const holding = await site.withoutWorker(async () => {
    const queued = ok(await team.upload(`${scheduled.board}/runs`, runFinding(1)));
    clock.advance(20);
    expect(refusal(await byHand.act("open", "second"))).toEqual([409, "would-leak"]);
    expect(refusal(await probe())).toEqual([409, "not-open"]);
    expect(await shown()).toEqual(["held", false]);
    expect(refusal(await team.upload(`${scheduled.board}/checks?phase=second`, "a"))).toEqual([409, "not-open"]);
    const browser = await PageClient.of(site, team);
    for (const path of ["/", scheduled.path, `${scheduled.path}/runs`]) {
      const { html } = await browser.get(path);
      expect(html).toContain("Waiting for earlier gold");
      expect(html).not.toContain("/upload?phase=second");
    }
    expect((await browser.get(`${scheduled.board}/upload?phase=second`)).html).toContain("has released its gold");
    return queued;
  });
  ok(await team.get(`/runs/${holding.id}?wait=60`));
  expect(await shown()).toEqual(["open", true]);
  ok(await probe());
  await byHand.reach("publish");
  ok(await byHand.act("open", "second"));
});

test("nor can a correction give it gold that has not been released", async () => {
  const files = { "new.tsv": table(GOLD.slice(1)) };
  const phases = (first, second) => ({
    phases: { test: phaseOf({ ner: first }), second: phaseOf({ ner: second }, UNLIMITED) },
  });
  const task = await site.task({}, phases("gold.tsv", "gold.tsv"), files);
  await task.reach("open", "close", "publish", "release-gold");
  ok(await task.act("open", "second"));
  ok(await (await task.team()).upload(`${task.board}/runs?phase=second&wait=60`, runFinding(1)));
  expect(errors(await task.push({}, phases("gold.tsv", "new.tsv")))).toEqual(["needs-runs-per-day"]);
  ok(await task.push({}, phases("new.tsv", "gold.tsv")));
  ok(await task.push({}, phases("new.tsv", "new.tsv")));
});

test("the guards remember the gold against which a board has shown scores", async () => {
  const practice = (gold) => phaseOf({ ner: gold }, { official: false, scores: "live" });
  const files = { "old.tsv": table(GOLD.slice(0, 2)), "new.tsv": table(GOLD.slice(5)) };
  for (const withRun of [false, true]) {
    const task = await site.task({}, { phases: { test: practice("old.tsv") } }, files);
    await task.reach("open");
    if (withRun) ok(await (await task.team()).upload(`${task.board}/runs?wait=60`, runFinding(1)));
    ok(await task.push({}, { phases: { test: practice("new.tsv") } }));
    const apply = async () => (await task.organizer.post(`${task.path}/correction/apply`)).status;
    if (withRun) await expect.poll(apply, { timeout: 30_000 }).toBe(200);
    const phases = { test: practice("new.tsv"), second: phaseOf({ ner: "old.tsv" }) };
    expect(errors(await task.push({}, { phases }))).toEqual(withRun ? ["leaks-scores"] : []);
  }
});

test("a board's new gold does not make the guards forget the gold that it has released", async () => {
  const practice = (gold) => phaseOf({ ner: gold }, { official: false });
  const files = { "old.tsv": table(GOLD.slice(0, 2)), "new.tsv": table(GOLD.slice(5)) };
  for (const withRun of [false, true]) {
    const task = await site.task({}, { phases: { test: practice("old.tsv") } }, files);
    await task.reach("open");
    if (withRun) ok(await (await task.team()).upload(`${task.board}/runs?wait=60`, runFinding(1)));
    await task.reach("close", "publish", "release-gold");
    ok(await task.push({}, { phases: { test: practice("new.tsv") } }));
    const apply = async () => (await task.organizer.post(`${task.path}/correction/apply`)).status;
    if (withRun) await expect.poll(apply, { timeout: 30_000 }).toBe(200);
    const phases = { test: practice("new.tsv"), second: phaseOf({ ner: "old.tsv" }) };
    expect(errors(await task.push({}, { phases }))).toEqual(["leaks-gold"]);
  }
});

test("nor the mentions that a team has fetched, though a mistake that nobody fetched can be mended", async () => {
  for (const fetched of [false, true]) {
    const task = await site.task({}, { subtasks: { ner: { score: "symptemist/linking" } } });
    await task.reach("open");
    if (fetched) ok(await (await task.team()).get(`${task.board}/mentions`));
    expect(errors(await task.push({}, {}))).toEqual(fetched ? ["leaks-mentions"] : []);
  }
});

test("a phase cannot become official after it has closed, if it was open to a leak", async () => {
  const phases = (official) => twoPhases({ official }, { official: false, scores: "live" }, { ner: "gold.tsv" });
  const task = await site.task({}, phases(false));
  ok(await task.act("open", "second"));
  clock.advance(1);
  await task.reach("open", "close");
  expect(errors(await task.push({}, phases(true)))).toEqual(["was-not-guarded"]);

  const unharmed = await site.task({ official: false });
  await unharmed.reach("open", "close");
  ok(await unharmed.push({ official: true }));
});

test("a team cannot choose its run once another phase has shown the answers", async () => {
  const task = await site.task({}, twoPhases({ counts: "chosen" }));
  const team = await task.team();
  await task.reach("open");
  const { id } = ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(1)));
  await task.reach("close");
  ok(await team.post(`/runs/${id}/choose`));
  ok(await task.act("open", "second"));
  expect(refusal(await team.post(`/runs/${id}/choose`))).toEqual([409, "not-choosable"]);
});

test("an upload must name its phase when several are open", async () => {
  const task = await site.task({}, twoPhases({}, {}, { ner: "gold.tsv" }));
  for (const phase of ["test", "second"]) ok(await task.act("open", phase));
  const team = await task.team();
  expect(refusal(await team.upload(`${task.board}/runs`, runFinding(1)))).toEqual([409, "which-phase"]);
  ok(await task.act("close", "second"));
  expect(ok(await team.upload(`${task.board}/runs`, runFinding(1))).phase).toBe("test");
});

test("a download that annotates a scored document is refused, in whatever form", async () => {
  const task = await site.task();
  const brat = zipOf({ "extra/note-3.ann": "T1\tOTRA 17 22\tmareo\n" });
  const training = { subtasks: { ner: { ...NER, train: ["train.tsv", "more.tsv"] } } };
  expect(errors(await task.push({}, training, { "more.tsv": runFinding(1) }))).toEqual(["leaks-through-download"]);
  expect(errors(await task.push({}, { files: ["extra.zip"] }, { "extra.zip": brat }))).toEqual([
    "leaks-through-download",
  ]);
  expect(errors(await task.push({}, { files: ["gold.tsv"] }))).toEqual(["leaks-through-download"]);
  const places = { subtasks: { ner: NER, later: { score: "external", geonames: "extra.zip" } } };
  expect(errors(await task.push({}, places, { "extra.zip": brat }))).toEqual(["leaks-through-download"]);
  const conll = "Presenta O\ncefalea B-SINTOMA\n, O\nnáuseas B-SINTOMA\ny O\nfiebre B-SINTOMA\n. O\n";
  const json = JSON.stringify({ "note-3": [[17, 22, "SINTOMA"]] });
  for (const [name, content] of Object.entries({ "gold.conll": conll, "gold.json": json }))
    expect(errors(await task.push({}, { files: [name] }, { [name]: content }))).toEqual(["leaks-through-download"]);
  const { findings } = ok(await task.push({}, { files: ["texts.zip", "model.bin"] }, { "model.bin": "\0\x01" }));
  expect(findings).toMatchObject([{ severity: "warning", code: "download-unchecked" }]);
  const splits = { "splits.tsv": "note-1\ttest\n" };
  const listed = ok(await task.push({}, { files: ["splits.tsv"] }, splits));
  expect(listed.findings).toMatchObject([{ severity: "warning", code: "download-names-documents" }]);
  const asTraining = { subtasks: { ner: NER, later: { score: "external", train: ["splits.tsv"] } } };
  expect(errors(await task.push({}, asTraining, splits))).toEqual(["leaks-through-download"]);
  ok(await task.push({ official: false }, { files: ["gold.tsv"] }));
});

test("a download that a team has fetched still counts once it is removed, and one that nobody fetched does not", async () => {
  const practice = phaseOf({ ner: "gold.tsv" }, { official: false });
  const official = { phases: { test: practice, second: phaseOf({ ner: "gold.tsv" }) } };
  const offering = (task, content) => task.push({ official: false }, { files: ["more.tsv"] }, { "more.tsv": content });
  for (const fetched of [false, true]) {
    const task = await site.task({ official: false });
    const team = await task.team();
    ok(await offering(task, FILES["train.tsv"]));
    ok(await team.get(`${task.path}/files/more.tsv`));
    ok(await offering(task, runFinding(1, 7)));
    ok(await (fetched ? team : task.organizer).get(`${task.path}/files/more.tsv`));
    ok(await task.push({ official: false }, {}));
    for (const _day of [1, 2, 3]) {
      clock.advance(25 * 60);
      await cleanUp(site.context);
    }
    expect(errors(await task.push({}, official))).toEqual(fetched ? ["leaks-through-download"] : []);
  }

  const described = await site.task({ official: false }, { description: "a.md" }, { "a.md": "| note-3 | SINTOMA |" });
  expect(errors(await described.push({}, official))).toEqual(["leaks-through-download"]);
});

test("texts are handed out without the annotations beside them", async () => {
  const brat = zipOf({
    "test/note-1.txt": TEXTS["note-1"],
    "test/note-1.ann": "T1\tSINTOMA 8 14\tfiebre\n",
    "background/note-0.txt": "Nada.",
  });
  const task = await site.task(
    { texts: "brat.zip", gold: { ner: "brat.zip" }, documents: undefined },
    {},
    { "brat.zip": brat },
  );
  await task.reach("open");
  const names = Object.keys(unzipSync((await (await task.team()).get(`${task.board}/texts`)).bytes));
  expect(names.map((name) => name.replace(/^[^/]+\//, ""))).toEqual(["note-0.txt", "note-1.txt"]);
  expect(names.join()).not.toMatch(/test|background/);
});

test("`documents` is required where a gold table leaves texts unnamed, and decides what counts", async () => {
  const task = await site.task({ documents: "all", scores: "live" });
  expect(errors(await task.push({ documents: undefined }))).toEqual(["needs-documents"]);
  await task.reach("open");
  const run = ok(
    await (await task.team()).upload(`${task.board}/runs?wait=60`, table([...GOLD, ["note-4", "fiebre"]])),
  );
  expect(run.result.metrics).toMatchObject({ tp: 6, fp: 1 });
});

test("a hash is recognised only among what the task's own organizers uploaded", async () => {
  const [theirs, mine] = [
    await site.task({}, { files: ["secret.txt"] }, { "secret.txt": "theirs" }),
    await site.task(),
  ];
  const { files } = ok(await theirs.organizer.get(`${theirs.path}/document`));
  const { document } = ok(await mine.organizer.get(`${mine.path}/document`));
  expect(
    errors(await mine.organizer.put(mine.path, { document: { ...document, files: ["secret.txt"] }, files })),
  ).toEqual(["missing-file"]);
  expect(refusal(await mine.organizer.get(`${mine.path}/uploads/${files["secret.txt"].sha256}`))).toEqual([
    404,
    "not-found",
  ]);
  expect(Object.keys(files).sort()).toEqual([...Object.keys(FILES), "secret.txt"].sort());
});
