import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import autocannon from "autocannon";
import { strToU8, unzipSync, zipSync } from "fflate";
import { type Client, type Content, ok } from "../../test/site/client.ts";
import type { Served } from "../../test/site/command.ts";
import type { Bench } from "../harness.ts";
import { bratZip, GOLD_ROWS, mentionTable, overDocuments, textsZip } from "../scoring-inputs.ts";
import { medianSeconds, quantile, secondsOf } from "../timing.ts";
import { forgetPeak, inParallel, mebibytesOf, peakWithChildren, send } from "./measures.ts";

const GOLD = mentionTable(GOLD_ROWS, overDocuments, "gold");
const TABLES = { "gold.tsv": GOLD, "texts.zip": textsZip(250) };
const RUN = Buffer.from(mentionTable(GOLD_ROWS, overDocuments, "run"));

/** Each is other bytes, and scores a little differently. */
const variant = (number: number): Content[] => [
  RUN.subarray(0, RUN.indexOf("\n", RUN.length - 100 - (number % 100) * 300) + 1),
  "\n".repeat(number),
];

const tenfoldTables = (): typeof TABLES => ({
  "gold.tsv": mentionTable(10 * GOLD_ROWS, overDocuments, "gold"),
  "texts.zip": textsZip(2500),
});
const LARGE_RUN = mentionTable(10 * GOLD_ROWS, overDocuments, "run");
const largeVariant = (number: number): Content[] => [LARGE_RUN, "\n".repeat(number)];

export class Workloads {
  private tasks = 0;

  constructor(
    private readonly bench: Bench,
    private readonly site: Served,
    private readonly organizer: Client,
  ) {}

  /** An open task with this many teams. The first file is its gold. */
  async openTask(teams: number, files: Record<string, Content> = TABLES, score = "symptemist/ner") {
    const slug = `bench-${++this.tasks}`;
    const phase = { runs: 2000, texts: "texts.zip", documents: "gold", gold: { ner: Object.keys(files)[0] } };
    const document = {
      slug,
      title: "An invented task",
      registration: "open",
      subtasks: { ner: { score } },
      phases: { test: phase },
    };
    const push = async (contents: Record<string, Content>): Promise<void> =>
      ok(await this.organizer.push(document, contents));
    const act = async (action: string): Promise<void> =>
      ok(await this.organizer.post(`/tasks/${slug}/phases/test/${action}`));
    await push(files);
    await act("open");
    const members = await Promise.all(
      Array.from({ length: teams }, (_, index) => this.site.team(slug, `${slug}-team-${index}`)),
    );
    const board = `/tasks/${slug}/subtasks/ner`;
    const upload = async (number: number, file: Content[], name?: string): Promise<void> => {
      const run = JSON.parse(
        await send(members[number % teams] as Client, `/api/v1${board}/runs?wait=300`, file, name),
      );
      if (run.status !== "accepted") throw new Error(`A run was ${run.status}: ${run.problems[0]?.message}`);
    };
    return { slug, board, members, push, act, upload };
  }

  async verdicts(): Promise<void> {
    const { bench } = this;
    const usual = await this.openTask(1);
    const median = await medianSeconds(41, (turn) => usual.upload(turn, variant(turn)));
    await bench.measured("upload to verdict, 3,000 rows, median", median, { goal: { units: 4 } });
    const checked = await medianSeconds(21, (turn) =>
      send(usual.members[0] as Client, `/api/v1${usual.board}/checks`, variant(turn)),
    );
    await bench.measured("a check, 3,000 rows, median", checked);

    const tenfold = await this.openTask(1, tenfoldTables());
    await bench.measured(
      "upload to verdict, 30,000 rows, median",
      await medianSeconds(15, (turn) => tenfold.upload(0, largeVariant(turn))),
    );

    const brat = await this.openTask(
      1,
      { "gold.zip": bratZip(250, "gold"), "texts.zip": textsZip(3751) },
      "pharmaconer/ner",
    );
    const entries = unzipSync(bratZip(3751, "run"));
    const zips = Array.from({ length: 15 }, (_, turn) => zipSync({ ...entries, "README.txt": strToU8(`${turn}`) }));
    const zipped = await medianSeconds(zips.length, (turn) => brat.upload(0, [zips[turn] as Uint8Array], "run.zip"));
    await bench.measured("upload to verdict, a zip of 3,751 files and texts", zipped, { goal: { units: 8 } });
  }

  async verdictsBesideTraining(): Promise<void> {
    const task = await this.openTask(1);
    const ner = { score: "symptemist/ner", train: "gold.tsv", trainTexts: "texts.zip", baselines: ["tagger"] };
    const practice = { official: false, texts: "texts.zip", gold: { ner: "gold.tsv" } };
    const document = { slug: "training", title: "An invented task", subtasks: { ner }, phases: { practice } };
    ok(await this.organizer.push(document, TABLES));
    const tagger = async (): Promise<{ status: string; progress: unknown }> =>
      ok(await this.organizer.get("/tasks/training/baselines")).baselines[0];
    while (!(await tagger()).progress) await sleep(100);
    const median = await medianSeconds(41, (turn) => task.upload(turn, variant(turn)));
    if ((await tagger()).status !== "building") throw new Error("The tagger finished before the uploads did.");
    await this.bench.measured("upload to verdict, 3,000 rows, while a tagger trains", median, { goal: { units: 4 } });
    while ((await tagger()).status === "building") await sleep(500);
  }

  async deadline(title: string, embedded: boolean): Promise<void> {
    const task = await this.openTask(10);
    const pid = this.site.child.pid as number;
    const pages: number[] = [];
    let isOver = false;
    const reading = (async () => {
      while (!isOver) {
        pages.push(await secondsOf(() => send(this.site.visitor, pages.length % 2 ? "/" : `/tasks/${task.slug}`)));
        await sleep(25);
      }
    })();
    forgetPeak(pid);
    const each = (await secondsOf(() => inParallel(1000, 50, (number) => task.upload(number, variant(number))))) / 1000;
    isOver = true;
    await reading;
    const memory = embedded && { goal: { units: 1, mebibytes: 1e9 / 2 ** 20 }, mebibytes: peakWithChildren(pid) };
    await this.bench.measured(`${title}: 1,000 uploads, 50 at a time, a run`, each, memory || { goal: { units: 1 } });
    await this.bench.measured(`${title}: pages meanwhile, p99`, quantile(pages, 0.99), { goal: { units: 5 } });
  }

  /** Uploads the runs. Each call of what it returns pushes a new gold, and gives the seconds a run until all are scored. */
  async correctable(runs: number, run: (number: number) => Content[], files = TABLES): Promise<() => Promise<number>> {
    const task = await this.openTask(5, files);
    await inParallel(runs, 10, (number) => task.upload(number, run(number)));
    let gold = files["gold.tsv"];
    const correct = async (): Promise<void> => {
      gold = gold.slice(0, gold.lastIndexOf("\n", gold.length - 200) + 1);
      await task.push({ ...files, "gold.tsv": gold });
      while (ok(await this.organizer.get(`/tasks/${task.slug}/correction`)).boards[0].waiting > 0) await sleep(100);
    };
    return async () => (await secondsOf(correct)) / runs;
  }

  async rescoring(): Promise<void> {
    const correct = await this.correctable(500, variant);
    await this.bench.measured("scoring 500 runs again for new gold, a run", await correct(), { goal: { units: 0.5 } });
  }

  /** Work that is nearly all the workers' own, so that it shows what another adds. */
  largeCorrection(): Promise<() => Promise<number>> {
    return this.correctable(100, largeVariant, tenfoldTables());
  }

  async leaderboard(): Promise<void> {
    const task = await this.openTask(20);
    await inParallel(100, 10, (number) => task.upload(number, variant(number)));
    for (const action of ["close", "publish"]) await task.act(action);
    const intervals = await secondsOf(async () => ok(await this.site.visitor.get(`${task.board}/intervals?wait=120`)));
    await this.bench.measured("intervals and all pairs of 100 runs", intervals);
    const rate = async (url: string): Promise<number> => {
      const { requests, duration, non2xx, errors } = await autocannon({ url, connections: 50, duration: 2 });
      if (non2xx + errors > 0) throw new Error(`${url} gave ${non2xx + errors} errors`);
      return Math.round(requests.total / duration);
    };
    for (const [what, prefix] of [
      ["JSON", "/api/v1"],
      ["a page", ""],
    ]) {
      const path = `${prefix}${task.board}/leaderboard`;
      const bare = fork(new URL("bare-fastify.ts", import.meta.url), [
        this.bench.file("answer", await send(this.site.visitor, path)),
      ]);
      const [url] = await once(bare, "message");
      let [ours, theirs] = [0, 0];
      for (let turn = 0; turn < 4; turn++) {
        [ours, theirs] = [Math.max(ours, await rate(this.site.url + path)), Math.max(theirs, await rate(url))];
      }
      bare.kill();
      const verdict = `${(ours / theirs).toFixed(2)} of bare Fastify's ${theirs}: ${ours >= theirs / 2 ? "met" : "MISSED"}`;
      this.bench.note(`A leaderboard of 100 runs as ${what}: ${ours} requests a second, ${verdict}.`);
    }
    const report = await secondsOf(() => send(this.organizer, `/api/v1/tasks/${task.slug}/report.zip`));
    await this.bench.measured("the report of 100 runs", report, { goal: { seconds: 20 } });
  }

  async largeUploads(): Promise<void> {
    const { slug } = await this.openTask(0);
    const pid = this.site.child.pid as number;
    const filler = Buffer.alloc(200e6 - 10, "goldrun ");
    const before = mebibytesOf(pid, "VmRSS");
    forgetPeak(pid);
    const seconds = await secondsOf(() =>
      inParallel(10, 10, (number) => send(this.organizer, `/api/v1/tasks/${slug}/uploads`, [`${number}`, filler])),
    );
    const growth = { mebibytes: mebibytesOf(pid, "VmHWM") - before, goal: { mebibytes: 1e8 / 2 ** 20 } };
    await this.bench.measured("ten uploads of 200 MB at once; the API's growth", seconds, growth);
  }
}
