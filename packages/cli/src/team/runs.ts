import { metricFormat } from "@goldrun/analysis/metric-columns";
import type { Table } from "@goldrun/analysis/tables";
import { metricOf } from "@goldrun/scoring/library";
import { type BoardName, findBoards, runsOf } from "../client/boards.ts";
import { connect, route, type SiteClient } from "../client/site-client.ts";
import type { RunView, View } from "../client/views.ts";
import { show } from "../show.ts";
import { confirm } from "../terminal.ts";
import { WrongCall } from "../wrong-call.ts";
import { printProblems, printRun, spellTime } from "./run-text.ts";

interface RunsFlags {
  phase?: string;
  team?: string;
  id?: string;
  json?: boolean;
}

type Listed = Required<BoardName> & Awaited<ReturnType<typeof runsOf>>;

function runsTable({ task, subtask, phase, runs, slots }: Listed): Table {
  const used = (name: string, { used, total }: { used: number; total: number | null }): string =>
    total === 0 ? "" : ` ${name} used: ${used} of ${total ?? "any number"}.`;
  const ofSlots = slots ? used("Slots", slots.runs) + used("Late slots", slots.lateRuns) : "";
  const headers = ["id", ...(slots ? [] : ["team"]), "name", "status", "timing", "received"];
  return {
    caption: `${task}/${subtask}, phase ${phase}.${ofSlots}`,
    columns: [...headers.map((header) => ({ header })), { header: "score", format: "score" }],
    rows: runs.map((run) => ({
      cells: [
        run.id,
        ...(slots ? [] : [run.team]),
        run.name,
        run.status,
        run.timing,
        spellTime(run.receivedAt),
        run.result && { value: metricOf(run.result, run.result.primary), format: metricFormat(run.result.primary) },
      ],
    })),
    empty: "No runs yet.",
  };
}

async function ownTasks(site: SiteClient): Promise<string[]> {
  const { tasks } = await site.get<View<"listTasks">>("/tasks");
  const own = tasks.filter(({ role }) => role).map(({ slug }) => slug);
  if (own.length > 0) return own;
  throw new WrongCall(`Name a task, as in \`goldrun runs TASK\`. ${site.origin} lists none as yours.`);
}

export async function listRuns(target: string | undefined, flags: RunsFlags): Promise<void> {
  const site = connect();
  if (flags.id) {
    const run = await site.get<RunView>(route("/runs", flags.id));
    if (flags.json) return show(flags, run, []);
    printProblems(run.problems);
    return printRun(run);
  }
  const listed: Listed[] = [];
  for (const name of target ? [target] : await ownTasks(site)) {
    const { task, boards } = await findBoards(site, name, flags.phase);
    if (!target && task.you.team && task.you.team.status !== "admitted") continue;
    for (const board of boards) listed.push({ ...board, ...(await runsOf(site, board, { team: flags.team })) });
  }
  const value = { runs: listed.flatMap(({ runs }) => runs), boards: listed.map(({ runs: _runs, ...board }) => board) };
  show(flags, value, listed.length > 0 ? listed.map(runsTable) : ["No board takes your runs yet."]);
}

export async function withdraw(id: string, flags: { yes?: boolean; json?: boolean }): Promise<void> {
  const site = connect();
  const { name, withdrawable } = await site.get<RunView>(route("/runs", id));
  if (withdrawable) await confirm(`Withdraw ${JSON.stringify(name)}? It will not be ranked.`, flags);
  const run = await site.call<RunView>("DELETE", route("/runs", id));
  show(flags, run, [`Withdrew "${name}". Its slot is free again.`]);
}
