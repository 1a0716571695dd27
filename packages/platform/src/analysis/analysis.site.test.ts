import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unpackZip } from "@goldrun/scoring";
import { and, eq } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { ok, refusal, sha256 } from "../../../../test/site/client.ts";
import { goldrun, goldrunJson } from "../../../../test/site/command.ts";
import { FILES, GOLD, inventedTask, NER, runFinding, table } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { testSite } from "../../../../test/site/test-site.ts";
import { callUseCase } from "../calls/call.ts";
import { rateCounts } from "../calls/tables.ts";
import { derivations } from "../derivations/tables.ts";
import { getComparison } from "./get-comparison.ts";

const site = await testSite();
const { visitor } = site;
const folder = mkdtempSync(join(tmpdir(), "goldrun-analysis-"));
afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

const send = async (team, board, content, name = "run", fields = {}) =>
  ok(await team.upload(`${board}/runs?wait=60&name=${name}`, content, "run.tsv", fields));
const textsIn = (bytes) =>
  Object.fromEntries(unpackZip({ name: "x.zip", bytes }).map((file) => [file.name, String(Buffer.from(file.bytes))]));
const jobsOn = (topic, status?) =>
  site.context.db.$count(derivations, and(eq(derivations.topic, topic), status && eq(derivations.status, status)));
const topicOf = async (slug, kind) => {
  const board = await site.context.db.execute(
    `select b.id from boards b join tasks t on t.id = b.task_id where t.slug = '${slug}'`,
  );
  return `${kind} ${board.rows[0].id}`;
};

const BEYOND: [string, string][] = [
  ["note-3", "tos"],
  ["note-4", "fiebre"],
];
const RUNS = {
  best: table([...GOLD.slice(0, 5), ...BEYOND]),
  fair: table([...GOLD.slice(0, 3), ...BEYOND]),
  poor: table([GOLD[0], ["note-4", "Acude"]]),
  late: runFinding(6),
};
const TEAMS = { best: "R&D_50% <b>", fair: "Second", poor: "Third", late: "Fourth" };

describe("a task from its first run to its report", async () => {
  const more = { runQuestions: ["Libraries?"] };
  const task = await site.task({ lateRuns: 1 }, more);
  const { organizer, board } = task;
  await task.reach("open");
  const teams = {};
  const ids: Record<string, string> = {};
  for (const [name, content] of Object.entries(RUNS)) {
    teams[name] = await task.team(TEAMS[name]);
    if (name === "late") await task.reach("close");
    ids[name] = (await send(teams[name], board, content, name, { "answers.0": "spaCy" })).id;
    writeFileSync(join(folder, `${name}.tsv`), content);
  }
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);

  const pair = `a=${ids.best}&b=${ids.fair}`;
  const errors = `/runs/${ids.best}/errors`;
  const views = {
    scores: [`${board}/intervals`, `${board}/comparison?${pair}`],
    errors: [errors, `${errors}.csv`, `${errors}/document?name=note-3`],
    organizers: [
      ...["voting", "shared-errors", "shared-errors.csv", "silver?votes=1", "silver/file?votes=1"].map(
        (rest) => `${board}/${rest}`,
      ),
      `${task.path}/report`,
      `${task.path}/report.zip`,
    ],
  };
  const pages = {
    scores: [`${board}/compare?${pair}`],
    errors: [errors, `${errors}/document?name=note-3`, `/download${errors}.csv`],
    organizers: [
      `${board}/analysis`,
      `${board}/silver?votes=1`,
      `${task.path}/manage/analysis/report`,
      `/download${task.path}/report.zip`,
    ],
  };
  /** The kinds of view that someone gets. All of a kind's routes and pages must agree. */
  async function seenBy(person?) {
    const browser = await PageClient.of(site, person);
    const seen: string[] = [];
    for (const kind of Object.keys(views)) {
      const answers = await Promise.all([...views[kind].map((person ?? visitor).get), ...pages[kind].map(browser.get)]);
      const isShown = answers[0].status === 200;
      for (const { status } of answers) expect(isShown ? [200] : [303, 401, 403, 404]).toContain(status);
      if (isShown) seen.push(kind);
    }
    return seen;
  }

  test("a closed board is compared before anybody asks", async () => {
    const topic = await topicOf(task.slug, "comparison");
    await expect.poll(() => jobsOn(topic, "done"), { timeout: 30_000 }).toBe(1);
  });

  test("no view shows scores or gold early, though an organizer has had each one made", async () => {
    expect(await seenBy(organizer)).toEqual(["scores", "errors", "organizers"]);
    const others = () => Promise.all([undefined, teams.best, teams.fair].map(seenBy));
    expect(await others()).toEqual([[], [], []]);
    await task.reach("publish");
    expect(await others()).toEqual([["scores"], ["scores"], ["scores"]]);
    await task.reach("release-gold");
    expect(await others()).toEqual([["scores"], ["scores", "errors"], ["scores"]]);
    expect(refusal(await teams.best.put(`/runs/${ids.best}/left-out`, { leftOut: true }))[0]).toBe(403);
  });

  const offline = (command, ...names) =>
    goldrunJson(
      [command, "--as", NER.score, "--gold", "gold.tsv", "--texts", "texts.zip", "--documents", "gold"].concat(
        command === "errors" ? ["--train", "train.tsv"] : [],
        names.map((name) => `${name}.tsv`),
      ),
      { cwd: folder },
    );

  test("intervals and tests are those of `goldrun compare`, and a late run is in no range", async () => {
    const { runs, pairs } = await offline("compare", "best", "fair", "poor");
    expect(ok(await visitor.get(`${board}/intervals?wait=60`)).runs).toEqual([
      { runId: ids.late, score: 1, interval: [1, 1], rankRange: null },
      ...runs.map(({ name, ...run }) => ({ runId: ids[name], ...run })),
    ]);
    const { difference, p, pHolm } = pairs[0];
    expect(ok(await visitor.get(`${board}/comparison?${pair}`)).comparison).toMatchObject({ difference, p, pHolm });

    const [alone] = (await offline("compare", "poor", "late")).pairs;
    const { comparison } = ok(await visitor.get(`${board}/comparison?a=${ids.poor}&b=${ids.late}&wait=60`));
    expect(comparison).toMatchObject({ difference: alone.difference, p: alone.p, pHolm: null });
    expect(refusal(await visitor.get(`${board}/comparison?a=${ids.poor}&b=nobody`))).toEqual([404, "not-found"]);
  });

  test("a run's errors are those of `goldrun errors`, and are marked on the text", async () => {
    const { findings, ...summary } = await offline("errors", "best");
    expect(summary.counts).toMatchObject({ correct: 5, missed: 1, spurious: 1 });
    expect(ok(await teams.best.get(`${errors}?wait=60`)).errors).toEqual(summary);
    const { marked } = ok(await teams.best.get(`${errors}/document?name=note-3`));
    expect(marked.pieces.filter(({ tags }) => tags.length > 0)).toMatchObject([
      { text: "tos", tags: ["spurious SINTOMA"] },
      { text: "mareo", tags: ["missed SINTOMA"] },
    ]);
    expect(refusal(await teams.best.get(`${errors}/document?name=note-4`))).toEqual([404, "not-found"]);
  });

  test("the teams' shared errors, their vote and its silver corpus leave the late run out", async () => {
    expect(ok(await organizer.get(`${board}/shared-errors?wait=60`)).errors).toMatchObject({
      missedByAll: [{ text: "mareo" }],
      foundByMost: [{ predicted: { document: "note-3", text: "tos" }, teams: 2 }],
    });
    const { scores } = await offline("combine", "best", "fair", "poor");
    expect(ok(await organizer.get(`${board}/voting`)).scores).toEqual(scores);

    const silver = async (query) => (await organizer.get(`${board}/silver/file?${query}`)).bytes;
    expect(
      String(await silver("votes=2"))
        .trim()
        .split("\n")
        .slice(1),
    ).toEqual(["note-4\tSINTOMA\t10\t16\tfiebre\t2"]);
    expect(textsIn(await silver("votes=2&format=brat"))).toEqual({
      "note-4.ann": "T1\tSINTOMA 10 16\tfiebre\nA1\tVotes T1 2\n",
      "note-4.txt": "Acude por fiebre.",
    });
    const json = textsIn(await silver("votes=1&format=pubannotation"))["note-4.json"];
    expect(JSON.parse(json).denotations).toHaveLength(2);
    expect(refusal(await organizer.get(`${board}/silver?votes=4`))).toEqual([400, "invalid-request"]);
  });

  test("a run that is left out keeps its rank and its interval, and has no vote and no range", async () => {
    expect(ok(await organizer.put(`/runs/${ids.poor}/left-out`, { leftOut: true })).leftOut).toBe(true);
    const { runs, notes } = ok(await visitor.get(`${board}/intervals?wait=60`));
    expect(runs.map((run) => run.rankRange)).toEqual([null, [1, 2], [1, 2], null]);
    expect(notes[1]).toContain("among the 2 runs");
    expect(ok(await visitor.get(`${board}/leaderboard`)).rows.at(-1)).toMatchObject({ runId: ids.poor, rank: 3 });
    expect(ok(await organizer.get(`${board}/voting?wait=60`)).scores).toEqual(
      (await offline("combine", "best", "fair")).scores,
    );
  });

  test("the report that the command fetches is the one that it makes offline", async () => {
    const listed = Object.keys(RUNS).map((name) =>
      [`${name}.tsv`, TEAMS[name], name === "late" ? "late" : "", name === "poor" ? "yes" : "", "spaCy"].join(","),
    );
    const registered = Object.values(TEAMS).map((name) => `${name},An invented lab,ES`);
    writeFileSync(join(folder, "runs.csv"), ["file,team,timing,left_out,Libraries?", ...listed].join("\n"));
    writeFileSync(join(folder, "teams.csv"), ["team,affiliation,country", ...registered].join("\n"));
    writeFileSync(join(folder, "task.yaml"), JSON.stringify(inventedTask(task.slug, { lateRuns: 1 }, more)));
    const env = { GOLDRUN_URL: site.url, GOLDRUN_TOKEN: organizer.token };
    const made = await Promise.all([
      goldrun(["report", "--from-site", task.slug, "--out", "site"], { cwd: folder, env }),
      goldrun("report --task . --runs runs.csv --teams teams.csv --out offline".split(" "), { cwd: folder }),
    ]);
    expect(made).toMatchObject([{ status: 0 }, { status: 0 }]);
    const files = textsIn((await organizer.get(`${task.path}/report.zip`)).bytes);
    for (const [name, text] of Object.entries(files)) {
      for (const out of ["site", "offline"]) expect(readFileSync(join(folder, out, name), "utf8")).toBe(text);
    }
    expect(files["tables/teams.tex"]).toContain("R\\&D\\_");
    expect(files["tables/runs-question-1.csv"]).toContain("spaCy,4");
  });
});

test("readers of a live board leave one job waiting for the board and one for a pair, whatever they ask", async () => {
  const task = await site.task({ scores: "live", runs: 20 });
  await task.reach("open");
  const team = await task.team();
  const ids: string[] = [];
  for (const right of [1, 2, 3, 4, 5]) ids.push((await send(team, task.board, runFinding(right))).id);
  const [topic, pairs] = [await topicOf(task.slug, "comparison"), await topicOf(task.slug, "pair")];
  await site.withoutWorker(async () => {
    for (const id of ids.slice(0, 3)) {
      const asked = [`intervals`, ...ids.slice(3).map((other) => `comparison?a=${id}&b=${other}`)];
      ok(await task.organizer.put(`/runs/${id}/left-out`, { leftOut: true }));
      const answers = await Promise.all(asked.map((rest) => visitor.get(`${task.board}/${rest}`)));
      expect(answers.map((answer) => ok(answer).status)).toEqual(["pending", "pending", "pending"]);
    }
    expect([await jobsOn(topic), await jobsOn(pairs)]).toEqual([1, 1]);
  });
  const { runs } = ok(await visitor.get(`${task.board}/intervals?wait=60`));
  expect(runs.map((run) => run.rankRange !== null)).toEqual([true, true, false, false, false]);
  expect(await jobsOn(topic)).toBe(1);
});

test("a team that sees its own scores sees no intervals", async () => {
  const task = await site.task({ scores: "own" });
  await task.reach("open");
  const team = await task.team();
  const { id } = await send(team, task.board, runFinding(2));
  expect(refusal(await team.get(`${task.board}/intervals`))).toEqual([403, "not-published"]);
  expect(refusal(await team.get(`/runs/${id}/errors`))).toEqual([403, "not-released"]);
});

test("a board that the organizer scores has its results in the report, and no other analysis", async () => {
  const task = await site.task({}, { subtasks: { ner: { score: "external" } } });
  const { organizer, board } = task;
  await task.reach("open");
  const gold = sha256(FILES["gold.tsv"]);
  for (const [name, wer] of Object.entries({ Worse: 0.4, Better: 0.25 })) {
    const { id } = await send(await task.team(name), board, name);
    ok(await organizer.put(`/runs/${id}/score`, { gold, primary: "wer", lowerIsBetter: true, metrics: { wer } }));
    expect(refusal(await organizer.get(`/runs/${id}/errors`))).toEqual([409, "external"]);
  }
  expect(ok(await organizer.get(`${board}/intervals`))).toMatchObject({ status: "ready", runs: [] });
  const files = textsIn((await organizer.get(`${task.path}/report.zip`)).bytes);
  expect(files["tables/ner-all-runs.csv"]).toMatch(/1,Better,run,0.25\s+2,Worse,run,0.4/);
});

test("a visitor may ask for only so many new pairs", async () => {
  const task = await site.task({ scores: "live" });
  await task.reach("open");
  const team = await task.team();
  const [a, b] = [await send(team, task.board, runFinding(1)), await send(team, task.board, runFinding(2))];
  ok(await task.organizer.put(`/runs/${a.id}/left-out`, { leftOut: true }));
  const limited = { ...site.context, settings: { ...site.context.settings, rateLimit: true } };
  const resetsAt = new Date(site.clock.inMinutes(5));
  await site.context.db.insert(rateCounts).values({ key: "pairs 192.0.2.1", count: 60, resetsAt });
  const ask = (address) =>
    callUseCase(limited, { address }, getComparison, { task: task.slug, subtask: "ner", a: a.id, b: b.id, wait: 60 });
  await expect(ask("192.0.2.1")).rejects.toMatchObject({ code: "rate-limited" });
  expect((await ask("192.0.2.2")).status).toBe("ready");
  expect((await ask("192.0.2.1")).status).toBe("ready");
});

test("only organizers read why an analysis failed, and only they can have it tried again", async () => {
  const task = await site.task({ scores: "live" });
  await task.reach("open");
  await send(await task.team(), task.board, runFinding(1));
  const intervals = `${task.board}/intervals?wait=60`;
  await site.withoutWorker(async () => {
    ok(await visitor.get(`${task.board}/intervals`));
    const topic = eq(derivations.topic, await topicOf(task.slug, "comparison"));
    await site.context.db.update(derivations).set({ status: "over-cap", error: "It quotes gold." }).where(topic);
  });
  expect(ok(await visitor.get(intervals))).toMatchObject({ status: "failed", failure: null });
  expect(ok(await task.organizer.get(intervals))).toMatchObject({ status: "failed", failure: "It quotes gold." });
  expect(refusal(await visitor.post(`${task.path}/analyses/retry`))[0]).toBe(401);
  expect(ok(await task.organizer.post(`${task.path}/analyses/retry`))).toEqual({ retried: 1 });
  expect(ok(await visitor.get(intervals)).status).toBe("ready");
});
