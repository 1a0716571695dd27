import { buildReport, type CampaignTeam, entriesOn, reportFiles } from "@goldrun/analysis";
import type { Reference } from "@goldrun/scoring";
import { loadOptions } from "../score-spec.ts";
import { whereReportIs, writeFolder } from "../write-files.ts";
import { WrongCall } from "../wrong-call.ts";
import type { ReferenceFlags } from "./analysis-inputs.ts";
import { acceptedRun, loadReference, namedPaths } from "./analysis-inputs.ts";
import { type ListedRun, readRuns, readTeams } from "./campaign-tables.ts";
import { type PlannedBoard, type PlannedTask, readPlannedTask } from "./planned-task.ts";

interface Flags extends Partial<ReferenceFlags> {
  out: string;
  task?: string;
  as?: string;
  runs?: string;
  teams?: string;
  title?: string;
}

async function plan(flags: Flags): Promise<PlannedTask> {
  const { task, as, gold } = flags;
  if (task) return readPlannedTask(task);
  if (!as || !gold)
    throw new WrongCall(
      "Give --from-site with a task's name, --task with a task folder, or --as and --gold for one board.",
    );
  const board = { name: "results", title: "Results", subtask: as, official: true, counts: "best" as const };
  return {
    title: "Results",
    questions: [],
    choices: [],
    boards: [{ ...board, options: await loadOptions(as), files: { ...flags, gold } }],
  };
}

function boardOf(run: ListedRun, boards: PlannedBoard[]): PlannedBoard {
  const fits = (given: string | undefined, name: string | undefined): boolean =>
    !given || !name || given.toLowerCase() === name;
  const [board, another] = boards.filter(
    ({ subtask, phase }) => !phase || (fits(run.subtask, subtask) && fits(run.phase, phase)),
  );
  if (board && !another) return board;
  const names = boards.map(({ subtask, phase }) => `${subtask} in ${phase}`).join(", ");
  throw new WrongCall(
    `${run.id}: say which board this run is for, in the columns subtask and phase of --runs. The boards are ${names}.`,
  );
}

function refuseStrangers(runs: ListedRun[], teams: CampaignTeam[], table: string): void {
  const names = new Set(teams.map(({ name }) => name));
  const stranger = runs.find(({ team }) => team !== null && !names.has(team));
  if (stranger) throw new WrongCall(`${stranger.id}: the team ${JSON.stringify(stranger.team)} is not in ${table}.`);
}

export async function runReport(paths: string[], flags: Flags): Promise<void> {
  const task = await plan(flags);
  const runs: ListedRun[] = [
    ...(flags.runs ? readRuns(flags.runs, task.questions) : []),
    ...namedPaths(paths).map(({ name, path }) => ({ id: name, name, team: name, path, timing: "on-time" as const })),
  ];
  if (runs.length === 0) throw new WrongCall("Give the runs, as files or as a table in --runs.");
  if (!flags.task && new Set(runs.map(({ subtask, phase }) => `${subtask} ${phase}`)).size > 1) {
    throw new WrongCall("These runs are of several boards. Give --task, or list only one board's.");
  }
  const teams = flags.teams ? readTeams(flags.teams, task.questions) : [];
  if (flags.teams) refuseStrangers(runs, teams, flags.teams);
  const boards = task.boards.map((board) => {
    const own = runs.filter((run) => boardOf(run, task.boards) === board);
    return { ...board, runs: entriesOn(board, own) };
  });
  const pathOf = new Map(runs.map(({ id, path }) => [id, path]));

  let reference: Reference;
  const report = await buildReport(
    { title: flags.title ?? task.title, teams, boards, choices: task.choices },
    {
      reference({ name }) {
        const { options, files } = task.boards.find((board) => board.name === name) as PlannedBoard;
        if (!options)
          throw new WrongCall(`${name} is scored externally, so only its site has its scores. Leave its runs out.`);
        reference = loadReference(options, files);
        return reference;
      },
      run: ({ id }) => acceptedRun(reference, pathOf.get(id) as string),
    },
  );
  writeFolder(flags.out, reportFiles(report));
  console.log(whereReportIs(flags.out));
}
