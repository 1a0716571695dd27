import { existsSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { plainText, type Table } from "@goldrun/analysis/tables";
import { metricOf, type SourceFile } from "@goldrun/scoring";
import { type BoardName, boardRoute, findBoards, runsOf } from "../client/boards.ts";
import { connect, route, type SiteClient } from "../client/site-client.ts";
import type { RunView, View } from "../client/views.ts";
import { withProgress } from "../progress-bar.ts";
import { show } from "../show.ts";
import { EXIT, isWrongCall, WrongCall } from "../wrong-call.ts";
import { CannotStart, runScript, type Script } from "./run-script.ts";
import type { ScriptScores } from "./script-scores.ts";
import { readTaskFolder, requireDocument } from "./task-folder.ts";

interface ScoreFlags extends Omit<Script, "args"> {
  phase?: string;
  primary?: string;
  lowerIsBetter?: boolean;
  again?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

/** A run, and a gold that it has no score against. */
interface Wanted {
  run: RunView;
  gold: SourceFile & { sha256: string };
  staged: boolean;
  /** How the board's other runs are ranked. */
  ranking: { primary: string | null; lowerIsBetter: boolean };
}

interface Outcome {
  runId: string;
  board: string;
  team: string | null;
  name: string;
  staged: boolean;
  primary?: string;
  score?: number;
  failure?: string;
}

async function wantedOn(site: SiteClient, board: Required<BoardName>, again = false): Promise<Wanted[]> {
  const isThis = ({ phase, subtask }: { phase: string | null; subtask: string | null }): boolean =>
    phase === board.phase && subtask === board.subtask;
  const ofTask = <Answer>(last: string): Promise<Answer> => site.get(route("/tasks", board.task, last));
  const { golds, files } = await ofTask<View<"getTaskSource">>("document");
  const { downloads } = await ofTask<View<"listDownloads">>("downloads");
  const correction = (await ofTask<View<"getCorrection">>("correction")).boards.find(isThis);
  const { primary, lowerIsBetter } = await site.get<View<"getLeaderboard">>(boardRoute(board, "leaderboard"));
  const runs: RunView[] = [];
  for (const kind of ["run", "baseline"] as const)
    runs.push(...(await runsOf(site, board, { status: "accepted", kind })).runs);

  const { current, staged } = golds.find(isThis) ?? {};
  const corrected = new Set(correction?.runs.flatMap(({ runId, after }) => (after ? runId : [])));
  const references = [
    {
      sha256: current,
      name: downloads.find((file) => file.kind === "gold" && isThis(file))?.name,
      runs: runs.filter((run) => again || !run.result),
    },
    {
      sha256: staged,
      name: Object.values(files).find((file) => file.sha256 === staged)?.name,
      runs: runs.filter((run) => again || !corrected.has(run.id)),
    },
  ];
  const wanted: Wanted[] = [];
  for (const { sha256, name = "gold", runs } of references) {
    if (!sha256 || runs.length === 0) continue;
    const gold = { name, sha256, bytes: await site.download(route("/tasks", board.task, "uploads", sha256), buffer) };
    wanted.push(...runs.map((run) => ({ run, gold, staged: sha256 !== current, ranking: { primary, lowerIsBetter } })));
  }
  return wanted;
}

function primaryOf(scores: ScriptScores, { ranking }: Wanted, flags: ScoreFlags): string {
  const names = Object.keys(scores.metrics);
  const primary = flags.primary ?? scores.primary ?? ranking.primary ?? (names.length === 1 ? names[0] : undefined);
  if (primary === undefined)
    throw new CannotStart(plainText(`Which metric ranks the runs? Give --primary, with one of: ${names.join(", ")}.`));
  if (ranking.primary !== null && primary !== ranking.primary && !flags.again) {
    throw new CannotStart(
      plainText(`This board is ranked by ${ranking.primary}. Add --again to rank all its runs by ${primary}.`),
    );
  }
  if (Number.isNaN(metricOf(scores, primary)))
    throw new WrongCall(`The script gave no ${primary}, only: ${names.join(", ")}.`);
  return primary;
}

async function scoreOne(site: SiteClient, wanted: Wanted, script: Script, flags: ScoreFlags): Promise<Outcome> {
  const { run, gold, staged, ranking } = wanted;
  const about = { runId: run.id, board: `${run.phase}/${run.subtask}`, team: run.team, name: run.name, staged };
  try {
    const bytes = await site.download(route("/runs", run.id, "file"), buffer);
    const scores = await runScript(script, gold, { name: run.fileName, bytes });
    const primary = primaryOf(scores, wanted, flags);
    const isAsBefore = primary === ranking.primary;
    const lowerIsBetter = flags.lowerIsBetter ?? (isAsBefore ? ranking.lowerIsBetter : undefined);
    if (isAsBefore && lowerIsBetter !== ranking.lowerIsBetter && !flags.again)
      throw new CannotStart("This board is ranked the other way. Add --again to turn it round for all its runs.");
    const recorded = { ...scores, primary, lowerIsBetter, gold: gold.sha256 };
    if (!flags.dryRun) await site.call("PUT", route("/runs", run.id, "score"), recorded);
    return { ...about, primary, score: metricOf(scores, primary) };
  } catch (error) {
    if (error instanceof CannotStart || !isWrongCall(error) || error.exitCode === EXIT.unfinished) throw error;
    return { ...about, failure: error.message };
  }
}

function outcomesTable(outcomes: Outcome[]): Table {
  return {
    caption: "",
    columns: [
      ...["board", "team", "run", "gold", "metric"].map((header) => ({ header })),
      { header: "score", format: "score" },
    ],
    rows: outcomes.map(({ board, team, name, staged, primary = "failed", score = null }) => ({
      cells: [board, team ?? "(baseline)", name, staged ? "staged" : "current", primary, score],
    })),
    empty: "No run needs a score.",
  };
}

/** `target` is a task, a sub-task, or the task's folder. */
function nameIn(target: string): string {
  return existsSync(join(target, "task.yaml")) ? requireDocument(readTaskFolder(target)).slug : target;
}

export async function scoreExternally(target: string, args: string[], flags: ScoreFlags): Promise<void> {
  const site = connect();
  const { task, boards } = await findBoards(site, nameIn(target), flags.phase);
  const external = boards.filter(({ subtask }) =>
    task.subtasks.some(({ name, score }) => name === subtask && score === "external"),
  );
  const subtasks = [...new Set(external.map(({ subtask }) => `${task.slug}/${subtask}`))];
  if (subtasks.length === 0)
    throw new WrongCall("goldrun scores these runs itself. This command is for `score: external`.");
  if (subtasks.length > 1)
    throw new WrongCall(plainText(`Which sub-task is the script for? Name one of: ${subtasks.join(", ")}.`));

  const wanted: Wanted[] = [];
  for (const board of external) wanted.push(...(await wantedOn(site, board, flags.again)));
  const outcomes: Outcome[] = [];
  await withProgress(async (bar) => {
    for (const one of wanted) {
      bar.show(outcomes.length / wanted.length, plainText(one.run.name));
      outcomes.push(await scoreOne(site, one, { ...flags, args }, flags));
    }
  });

  const failed = outcomes.filter(({ failure }) => failure);
  if (failed.length > 0) process.exitCode = EXIT.refused;
  const advice = "Where the file is at fault, `goldrun task reject RUN --reason TEXT` gives the team its slot back.";
  show(flags, { runs: outcomes }, [
    outcomesTable(outcomes),
    ...failed.map(({ runId, name, failure }) => `${runId} (${name}): ${failure}`),
    ...(failed.length > 0 ? [advice] : []),
    ...(flags.dryRun ? ["This was a dry run. Nothing was recorded."] : []),
  ]);
}
