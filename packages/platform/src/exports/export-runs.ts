import { toCsv } from "@goldrun/analysis/tables";
import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { distinctPaths, extensionOf, portableName } from "../files/portable-names.ts";
import { type RunSummary, summarizeRuns } from "../runs/run-summary.ts";
import type { Task } from "../tasks/task.ts";
import { answerCells, questionsAnswered } from "./answer-columns.ts";
import { zipStream } from "./zip-stream.ts";

const HEADERS = ["Id", "Phase", "Sub-task", "Kind", "Team", "Run", "Status", "Timing", "Received", "File name"];
const MORE_HEADERS = ["Bytes", "SHA-256", "Why not accepted", "Primary metric", "Score"];

function runsCsv(task: Task, runs: RunSummary[], paths?: string[]): string {
  const metrics = [...new Set(runs.flatMap((run) => Object.keys(run.metrics)))];
  const asked = questionsAnswered(task.document.runQuestions, runs);
  const headers = [...(paths ? ["Path"] : []), ...HEADERS, ...MORE_HEADERS, ...metrics, ...asked];
  const rows = runs.map((run, index) => ({
    cells: [
      ...(paths?.slice(index, index + 1) ?? []),
      ...[run.id, run.phase, run.subtask, run.kind, run.team, run.name, run.status, run.timing],
      ...[run.receivedAt.toISOString(), run.fileName, run.size, run.sha256, run.fault, run.primary, run.score],
      ...metrics.map((metric) => (Object.hasOwn(run.metrics, metric) ? (run.metrics[metric] as number) : null)),
      ...answerCells(asked, run),
    ],
  }));
  return toCsv({ caption: "Runs", columns: headers.map((header) => ({ header })), rows });
}

/** So that a shell loop over the folders needs no quotes. */
function inOneWord(text: string): string {
  const word = Array.from(text.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_")).slice(0, 60);
  return portableName(word.join("").replace(/^[._-]+|[._]+$/g, "") || "unnamed");
}

/** `accepted/phase/sub-task/team/run.tsv`: by status first, so that a loop over a folder takes no rejected run. */
function pathsOf(runs: RunSummary[]): string[] {
  const [distinctFolder, distinctFile] = [distinctPaths(), distinctPaths()];
  const folders = new Map<string | null, string>([[null, distinctFolder("baselines")]]);
  return runs.map(({ status, phase, subtask, teamId, team, name, fileName }) => {
    const folder = folders.get(teamId) ?? distinctFolder(inOneWord(team ?? ""));
    folders.set(teamId, folder);
    return distinctFile(
      [status, inOneWord(phase), inOneWord(subtask), folder, inOneWord(name)].join("/"),
      extensionOf(fileName),
    );
  });
}

export const exportRuns = useCase({
  name: "exportRuns",
  summary: "Download a table of every run, with its scores and answers, as CSV",
  route: "GET /tasks/:task/exports/runs.csv",
  input: inTask,
  output: download,
  access: access.organizerAside,
  run: async (call, _input, { task }) =>
    Download.ofCsv(`${task.slug}-runs.csv`, runsCsv(task, (await summarizeRuns(call, task)).reverse())),
});

export const exportRunFiles = useCase({
  name: "exportRunFiles",
  summary: "Download every run's file, byte for byte, in one zip with a table of them",
  route: "GET /tasks/:task/exports/runs.zip",
  input: inTask,
  output: download,
  access: access.organizerAside,
  async run(call, _input, { task }) {
    const runs = (await summarizeRuns(call, task)).reverse();
    const paths = pathsOf(runs);
    const entries = [
      { path: "runs.csv", modified: call.now, text: runsCsv(task, runs, paths) },
      ...runs.map(({ sha256, receivedAt }, index) => ({ path: paths[index] as string, modified: receivedAt, sha256 })),
    ];
    return new Download(`${task.slug}-runs.zip`, async () => zipStream(call.context, entries), "application/zip");
  },
});
