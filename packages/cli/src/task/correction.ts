import { setTimeout as sleep } from "node:timers/promises";
import type { Cell, Table } from "@goldrun/analysis/tables";
import { findTask } from "../client/boards.ts";
import { connect, route, type SiteClient } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { show } from "../show.ts";
import { confirm } from "../terminal.ts";

type Correction = View<"getCorrection">;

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
        { header: "score", group, format: "score" as const },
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
  flags: { yes?: boolean; json?: boolean; apply?: boolean; discard?: boolean; wait: number },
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
