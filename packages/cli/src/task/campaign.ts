import { setTimeout as sleep } from "node:timers/promises";
import type { Cell, Table } from "@goldrun/analysis/tables";
import { chooseName, findTask } from "../client/boards.ts";
import { connect, route, type SiteClient, SiteRefusal } from "../client/site-client.ts";
import type { RunView, View } from "../client/views.ts";
import { show } from "../offline/output.ts";
import { spellTime } from "../team/run-text.ts";
import { confirm, willConfirm } from "../terminal.ts";
import { type PhaseAction, phaseActions } from "./phase-actions.ts";

interface Flags {
  yes?: boolean;
  json?: boolean;
}

type Preview = View<"previewPhaseAction">;
type Correction = View<"getCorrection">;

export async function showStatus(slug: string, flags: Flags): Promise<void> {
  const task = await findTask(connect(), slug);
  const moments = ["opens", "closes", "publishes", "releasesGold"] as const;
  const phases: Table = {
    caption: task.title,
    columns: ["phase", "stage", "sub-tasks", ...moments].map((header) => ({ header })),
    rows: task.phases.map((phase) => ({
      cells: [
        phase.name,
        phase.stage,
        phase.boards.map((board) => board.subtask).join(", "),
        ...moments.map((name) => phase[name] && spellTime(phase[name])),
      ],
    })),
    empty: "It has no phase yet.",
  };
  show(flags, task, [phases]);
}

function consequences({ reveals, admittedTeams, alsoHappens, notes }: Preview): (Table | string)[] {
  const seen: Table = {
    caption: "What will be seen, and cannot be taken back",
    columns: ["board", "what", "by"].map((header) => ({ header })),
    rows: reveals.map(({ phase, subtask, what, who }) => ({
      cells: [`${phase}/${subtask}`, what, who === "anyone" ? who : `admitted teams (now ${admittedTeams})`],
    })),
    empty: "Nothing that is not seen now.",
  };
  return [seen, ...alsoHappens.map((name) => `\`${name}\` is overdue, and follows at once.`), ...notes];
}

export async function actOnPhase(
  action: PhaseAction,
  slug: string,
  named: string | undefined,
  flags: Flags & { dryRun?: boolean },
): Promise<void> {
  const site = connect();
  const { phases } = await findTask(site, slug);
  const phase = chooseName(
    "phase",
    named,
    phases.map(({ name }) => name),
  );
  const { done } = phaseActions[action];
  if (flags.dryRun || willConfirm(flags)) {
    const preview = await site.get<Preview>(route("/tasks", slug, "phases", phase, "preview", action));
    if (preview.refusal)
      throw new SiteRefusal({ status: 409, code: preview.refusal.code, detail: preview.refusal.message });
    show(flags, preview, consequences(preview));
    if (flags.dryRun) return;
    await confirm(`Go on, and ${action} "${phase}" of ${slug}?`, flags);
  }
  const answer = await site.post<View<"openPhase">>(route("/tasks", slug, "phases", phase, action));
  show(flags, answer, [`The phase "${phase}" ${done} at ${spellTime(answer.at)}.`]);
}

function correctionTable({
  phase,
  subtask,
  runs,
  waiting,
  failed,
  changesScores,
}: Correction["boards"][number]): Table {
  type Placing = (typeof runs)[number]["before"];
  const cellsOf = (placing: Placing): Cell[] => [placing?.score ?? null, placing?.rank ?? null];
  return {
    caption: `${phase}/${subtask}`,
    columns: [
      { header: "team" },
      { header: "run" },
      ...["now", "corrected"].flatMap((group) => [
        { header: "score", group, format: { decimals: 5 } },
        { header: "rank", group, format: "integer" as const },
      ]),
      { header: "" },
    ],
    rows: runs.map(({ team, name, before, after }) => {
      const moved = before?.rank && after?.rank ? before.rank - after.rank : 0;
      const move = moved === 0 ? "" : `${moved > 0 ? "up" : "down"} ${Math.abs(moved)}`;
      return { cells: [team ?? "(baseline)", name, ...cellsOf(before), ...cellsOf(after), move] };
    }),
    notes: [
      waiting + failed > 0
        ? `Still to be scored against the correction: ${waiting + failed}, of which ${failed} failed.`
        : `${changesScores ? "Scores change" : "No score changes"}.`,
    ],
  };
}

/** Waits while the site's workers score again. Where the organizer's script scores, no worker will. */
async function settledCorrection(site: SiteClient, slug: string, seconds: number): Promise<Correction> {
  const { subtasks } = await findTask(site, slug);
  const external = subtasks.filter(({ score }) => score === "external").map(({ name }) => name);
  const until = Date.now() + seconds * 1000;
  for (let pause = 100; ; pause = Math.min(2 * pause, 2000)) {
    const correction = await site.get<Correction>(route("/tasks", slug, "correction"));
    const busy = correction.boards.some(({ subtask, waiting }) => waiting > 0 && !external.includes(subtask));
    if (!busy || Date.now() >= until) return correction;
    await sleep(pause);
  }
}

export async function correct(
  slug: string,
  flags: Flags & { apply?: boolean; discard?: boolean; wait: number },
): Promise<void> {
  const site = connect();
  const path = route("/tasks", slug, "correction");
  if (flags.discard) {
    await confirm(`Drop the staged correction of ${slug}?`, flags);
    const answer = await site.call<View<"discardCorrection">>("DELETE", path);
    const advice = "Put the old files back in the task folder too, or the next push stages it again.";
    return show(flags, answer, [`Discarded the correction of ${answer.boards.join(", ")}. ${advice}`]);
  }
  const correction = await settledCorrection(site, slug, flags.wait);
  const tables = correction.boards.map(correctionTable);
  if (!flags.apply) {
    const next = tables.length > 0 ? "Add --apply to put it into effect, or --discard." : "No correction is staged.";
    return show(flags, correction, [...tables, next]);
  }
  if (tables.length > 0 && !flags.json) show(flags, correction, tables);
  if (tables.length > 0) await confirm("These become the scores, and a published leaderboard says so. Apply?", flags);
  const answer = await site.post<View<"applyCorrection">>(`${path}/apply`);
  show(flags, answer, [`Applied the correction of ${answer.boards.join(", ")}.`]);
}

export async function rejectRun(id: string, flags: { reason: string; json?: boolean }): Promise<void> {
  const run = await connect().post<RunView>(route("/runs", id, "reject"), { reason: flags.reason });
  show(flags, run, [`Rejected "${run.name}" of ${run.team ?? "the organizers"}. Its slot is free again.`]);
}
