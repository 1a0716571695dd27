import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compareRuns, intervals } from "@goldrun/analysis";
import { evaluate, prepareReference, readReleased, resolveOptions, type Source, type Tally } from "@goldrun/scoring";
import { ok } from "../../test/site/client.ts";
import { spawnServe } from "../../test/site/command.ts";
import type { Bench } from "../harness.ts";
import { Inventor } from "../invented.ts";

const [RUNS, TEAMS, DOCUMENTS, MENTIONS_EACH] = [100, 20, 250, 10];
const preset = "pharmaconer/ner";
const options = resolveOptions(preset);

/** On a live board, where nothing is worked out before a reader asks. */
async function onTheSite(bench: Bench, gold: string, runs: string[]): Promise<void> {
  const site = await spawnServe({ GOLDRUN_DATA: join(bench.folder, "site") });
  try {
    const organizer = await site.administrator();
    const [task, board] = ["/tasks/bench", "/tasks/bench/subtasks/ner"];
    const document = {
      slug: "bench",
      title: "Bench",
      registration: "open",
      subtasks: { ner: { score: preset } },
      phases: { test: { scores: "live", gold: { ner: "gold.tsv" } } },
    };
    ok(await organizer.push(document, { "gold.tsv": readFileSync(gold) }));
    ok(await organizer.post(`${task}/phases/test/open`));
    for (let number = 0; number < TEAMS; number++) {
      const team = await site.team("bench", `team-${number}`);
      for (const run of runs.filter((_, at) => at % TEAMS === number)) {
        ok(await team.upload(`${board}/runs?wait=300`, readFileSync(run)));
      }
    }
    const until = (path: string, isThere: (answer: { status: string; runs: unknown[] }) => boolean) => async () => {
      for (;;) {
        const answer = ok(await organizer.get(path));
        if (answer.status === "failed") throw new Error(answer.failure);
        if (isThere(answer)) return;
      }
    };
    const isReady = ({ status }: { status: string }): boolean => status === "ready";
    const hasIntervals = until(`${board}/intervals?wait=0.05`, (answer) => answer.runs.length === RUNS);
    await bench.work("On a site: the intervals", hasIntervals, { goal: { seconds: 1 }, runs: 1 });
    await bench.work("On a site: then the ranges of ranks", until(`${board}/intervals?wait=300`, isReady), { runs: 1 });
    const hasReport = until(`${task}/report?wait=300`, isReady);
    await bench.work("On a site: the report", hasReport, { goal: { seconds: 20 }, runs: 1 });
  } finally {
    await site.stop();
  }
}

export default async function analysis(bench: Bench): Promise<void> {
  const inventor = new Inventor(6);
  const mentions = Array.from({ length: DOCUMENTS * MENTIONS_EACH }, (_, index) => ({
    document: `case-${index % DOCUMENTS}`,
    label: options.labels[inventor.below(options.labels.length)],
    start: 80 * Math.floor(index / DOCUMENTS),
    text: inventor.phrase(3),
  }));
  /** Each mention is, with this chance, either missed or moved by a character. */
  const table = (name: string, fault: number): string => {
    const lines = mentions.flatMap(({ document, label, start, text }) => {
      const shift = inventor.fraction() < fault ? 1 + inventor.below(3) : 0;
      return shift > 2 ? [] : [document, label, start + shift, start + shift + text.length, text].join("\t");
    });
    return bench.file(name, `filename\tlabel\tstart_span\tend_span\ttext\n${lines.join("\n")}\n`);
  };
  const gold = table("gold.tsv", 0);
  const runs = Array.from({ length: RUNS }, (_, run) => table(`run-${run}.tsv`, 0.1 + 0.2 * inventor.fraction()));
  const listed = bench.file(
    "runs.tsv",
    `file\tteam\n${runs.map((path, run) => `${path}\tteam-${run % TEAMS}`).join("\n")}\n`,
  );

  const source = (name: string): Source => ({ name, bytes: readFileSync(name) });
  const reference = prepareReference({ released: readReleased({ options }), gold: source(gold) });
  const tallies = runs.map((run) => evaluate(reference, source(run)).tally as Tally);
  const board = ["--as", preset, "--gold", gold];
  const size = `${RUNS} runs on ${DOCUMENTS} documents`;
  await bench.work(`Intervals of ${size}`, () => intervals(tallies), { goal: { seconds: 1 } });
  for (const [formula, metric] of [
    ["median", "median_error_km"],
    ["auc", "auc"],
  ] as const) {
    // Too few places are right for any median to be 0, which would leave nothing to test.
    const km = (): number => (inventor.fraction() < 0.3 ? 0 : 20_000 ** inventor.fraction());
    const contenders = runs.map((name) => {
      const distances = Array.from({ length: DOCUMENTS }, () => Array.from({ length: MENTIONS_EACH }, km));
      return { name, tally: { metric, formula, width: 0, counts: [], distances } };
    });
    await bench.work(`Compare 50 runs by ${metric}, every pair`, () => compareRuns(contenders.slice(0, 50)), {
      runs: 1,
    });
  }
  await bench.command("Compare 6 runs", ["compare", ...board, ...runs.slice(0, 6)], { runs: 3 });
  await bench.command(`Compare ${size}, every pair`, ["compare", ...board, ...runs], { runs: 1 });
  await bench.command(
    `The report of ${size}`,
    ["report", ...board, "--runs", listed, "--out", join(bench.folder, "report")],
    { goal: { seconds: 20 }, runs: 1 },
  );
  await onTheSite(bench, gold, runs);
}
