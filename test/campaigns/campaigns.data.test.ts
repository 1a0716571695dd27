import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { namedFiles, readTaskYaml } from "@goldrun/platform/offline";
import { score } from "@goldrun/scoring";
import { afterAll, expect, test } from "vitest";
import { ok, refusal } from "../site/client.ts";
import { testSite } from "../site/test-site.ts";

const site = await testSite();
const { clock, visitor } = site;
afterAll(site.close);

const data = (path) => readFileSync(resolve("../shared/data", path));

function taskFolder(name) {
  const folder = resolve("../shared/tasks", name);
  const { document } = readTaskYaml(readFileSync(`${folder}/task.yaml`));
  const files = Object.fromEntries(namedFiles(document).map(({ path }) => [path, readFileSync(resolve(folder, path))]));
  return { document, files };
}

test("MEDDOPLACE: the second phase hands out the first one's answers, by the clock alone", async () => {
  const { document, files } = taskFolder("meddoplace");
  const [first, second] = [document.phases["from-text"], document.phases["given-mentions"]];
  const end = { publishes: "2030-06-20 12:00 UTC", releasesGold: "2030-07-01 12:00 UTC" };
  Object.assign(first, { opens: "2030-05-01 09:00 Europe/Madrid", closes: "2030-05-31 AoE", lateRuns: 1, ...end });
  Object.assign(second, { opens: "2030-06-01 09:00 Europe/Madrid", closes: "2030-06-12 AoE", ...end });
  const organizer = await site.person({ mayCreateTasks: true });
  // 31 May lasts, somewhere on Earth, until 14:00 on 1 June in Madrid.
  expect((await organizer.push(document, files)).body.findings).toContainEqual(
    expect.objectContaining({ code: "leaks-mentions" }),
  );
  second.opens = "2030-06-02 09:00 Europe/Madrid";
  ok(await organizer.push(document, files));

  const team = await site.team("meddoplace");
  const board = (subtask) => `/tasks/meddoplace/subtasks/${subtask}`;
  const send = (subtask, file) =>
    team.upload(`${board(subtask)}/runs?wait=60`, data(`meddoplace/synthetic-run-${file}.tsv`));
  expect(refusal(await send("ner", "end-to-end"))).toEqual([409, "not-open"]);

  clock.set("2030-06-01T11:59:00Z");
  for (const subtask of ["ner", "end-to-end"]) {
    expect(ok(await send(subtask, "end-to-end"))).toMatchObject({
      status: "accepted",
      timing: "on-time",
      result: null,
    });
  }
  expect(refusal(await team.get(`${board("snomed")}/mentions`))).toEqual([403, "not-open"]);
  clock.set("2030-06-01T12:00:00Z");
  expect(ok(await send("end-to-end", "with-gaps")).timing).toBe("late");

  clock.set("2030-06-02T07:00:00Z");
  expect(
    String((await team.get(`${board("geonames")}/mentions`)).bytes)
      .trim()
      .split("\n"),
  ).toHaveLength(1 + 160);
  expect(ok(await send("ner", "given-mentions")).timing).toBe("after-gold");
  for (const subtask of ["geonames", "pluscodes", "snomed", "classification"]) {
    expect(ok(await send(subtask, "given-mentions"))).toMatchObject({
      status: "accepted",
      timing: "on-time",
      result: null,
    });
  }
  expect(refusal(await visitor.get(`${board("ner")}/leaderboard`))).toEqual([403, "not-published"]);

  clock.set("2030-06-20T12:00:00Z");
  const expected = {
    ner: 0.762861,
    "end-to-end": 0.568652,
    geonames: 0.69375,
    pluscodes: 0.6625,
    snomed: 0.678571,
    classification: 0.764583,
  };
  for (const [subtask, value] of Object.entries(expected)) {
    const { rows } = ok(await visitor.get(`${board(subtask)}/leaderboard`));
    expect(rows.filter((row) => row.official)).toMatchObject([{ rank: 1, score: expect.closeTo(value, 5) }]);
  }
  expect(ok(await visitor.get(`${board("ner")}/leaderboard`)).rows[0]).toMatchObject({
    score: 1,
    official: false,
    timing: "after-gold",
  });
  expect(refusal(await team.get(`${board("ner")}/gold`))).toEqual([403, "not-released"]);
  clock.set("2030-07-01T12:00:00Z");
  expect((await team.get(`${board("ner")}/gold`)).bytes.equals(data("meddoplace/synthetic-gold.tsv"))).toBe(true);
});

test("DisTEMIST: an extension, a late run, a corrected gold and its release", async () => {
  const { document, files } = taskFolder("distemist");
  for (const subtask of Object.values(document.subtasks)) subtask.baselines = [];
  Object.assign(document.phases.evaluation, {
    opens: "2031-03-01 09:00 Europe/Madrid",
    closes: "2031-03-31 18:00 Europe/Madrid",
  });
  const organizer = await site.person({ mayCreateTasks: true });
  ok(await organizer.push(document, files));
  const [task, board] = ["/tasks/distemist", "/tasks/distemist/subtasks/entities"];
  const act = (action) => organizer.post(`${task}/phases/evaluation/${action}`);

  const lines = String(data("distemist/run-entities.tsv")).split("\n");
  const runs = { prompt: lines.slice(0, 1500), extended: lines.slice(0, 2000), late: lines };
  const send = async (name) => {
    const team = await site.team("distemist", name);
    return Object.assign(team, { run: ok(await team.upload(`${board}/runs?wait=60`, runs[name].join("\n"))) });
  };
  clock.set("2031-03-31T15:59:59Z");
  const prompt = await send("prompt");
  // Summer time began on 30 March, so 18:00 in Madrid is 16:00 UTC.
  clock.set("2031-03-31T16:00:00Z");
  const [extended, late] = [await send("extended"), await send("late")];
  expect([prompt, extended, late].map(({ run }) => run.timing)).toEqual(["on-time", "late", "late"]);
  ok(await organizer.put(`${task}/phases/evaluation/extensions/extended`, { closes: "2031-04-01 AoE" }));
  expect(refusal(await act("publish"))).toEqual([409, "out-of-order"]);
  clock.set("2031-04-02T12:00:00Z");
  ok(await act("publish"));

  const leaderboard = async () => ok(await visitor.get(`${board}/leaderboard`));
  const offline = (gold) =>
    ["late", "extended", "prompt"].map((name) => {
      const run = { name: "run.tsv", bytes: Buffer.from(runs[name].join("\n")) };
      return score({ as: "distemist/entities", gold: { name: "gold.tsv", bytes: gold }, run }).metrics;
    });
  const goldPath = document.phases.evaluation.gold.entities;
  const published = await leaderboard();
  expect(published.rows.map((row) => [row.team, row.official, row.rank])).toEqual([
    ["late", false, 1],
    ["extended", true, 1],
    ["prompt", true, 2],
  ]);
  expect(published.rows.map((row) => row.metrics)).toEqual(offline(files[goldPath]));

  const corrected = Buffer.from(
    String(files[goldPath])
      .split("\n")
      .filter((line) => !line.endsWith("\thipertensión arterial"))
      .join("\n"),
  );
  expect(ok(await organizer.push(document, { ...files, [goldPath]: corrected })).staged).toEqual([
    "evaluation/entities",
  ]);
  expect(await leaderboard()).toEqual(published);
  await expect
    .poll(async () => (await organizer.post(`${task}/correction/apply`)).status, { timeout: 60_000 })
    .toBe(200);
  expect(await leaderboard()).toMatchObject({
    corrections: ["2031-04-02T12:00:00.000Z"],
    rows: offline(corrected).map((metrics) => ({ metrics })),
  });

  ok(await act("release-gold"));
  expect((await prompt.get(`${board}/gold`)).bytes.equals(corrected)).toBe(true);
  expect(ok(await prompt.upload(`${board}/runs?wait=60`, corrected))).toMatchObject({
    timing: "after-gold",
    result: { metrics: { f1: 1 } },
  });
});
