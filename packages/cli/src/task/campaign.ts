import type { Table } from "@goldrun/analysis/tables";
import { chooseName, findTask } from "../client/boards.ts";
import { connect, route, SiteRefusal } from "../client/site-client.ts";
import type { RunView, View } from "../client/views.ts";
import { show } from "../show.ts";
import { spellTime } from "../team/run-text.ts";
import { confirm, willConfirm } from "../terminal.ts";
import { type PhaseAction, phaseActions } from "./phase-actions.ts";

interface Flags {
  yes?: boolean;
  json?: boolean;
}

type Preview = View<"previewPhaseAction">;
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

export async function rejectRun(id: string, flags: { reason: string; json?: boolean }): Promise<void> {
  const run = await connect().post<RunView>(route("/runs", id, "reject"), { reason: flags.reason });
  show(flags, run, [`Rejected "${run.name}" of ${run.team ?? "the organizers"}. Its slot is free again.`]);
}
