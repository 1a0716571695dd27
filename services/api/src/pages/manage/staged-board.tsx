import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { ActionButton, counted, fitted, Notice, type PageTable, Section, TableView } from "../components/index.ts";
import { boardTitle, isExternal } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";

export type Staged = View<"getCorrection">["boards"][number];
type Run = Staged["runs"][number];

const moves = ({ before, after }: Run): boolean => before?.rank !== after?.rank || before?.teamRank !== after?.teamRank;

function movement({ before, after }: Run, settled: boolean): string {
  if (!after) return settled ? "Leaves the leaderboard" : "Not scored yet";
  if (!before) return "Joins the leaderboard";
  const places = (before.rank ?? 0) - (after.rank ?? 0);
  return !settled || places === 0 ? "" : `${places > 0 ? "▲ up" : "▼ down"} ${Math.abs(places)}`;
}

function ranksTable(title: string, { runs, waiting, failed }: Staged): PageTable {
  const settled = waiting + failed === 0;
  const pair = (group: string, format: "score" | "integer"): PageTable["columns"] =>
    ["Now", "After"].map((header) => ({ group, header, format }));
  return {
    caption: `Ranks on ${title}`,
    columns: [
      { header: "Team" },
      { header: "Run", namesRow: true },
      ...pair("Score", "score"),
      ...pair("Rank", "integer"),
      ...pair("Team's rank", "integer"),
      { header: "Moves" },
    ],
    rows: runs.map((run) => ({
      mark: run.team === null ? "baseline" : settled && moves(run) ? "own" : undefined,
      cells: [
        fitted(run.team ?? "Baseline"),
        fitted({ value: run.name, href: to.run(run.runId) }),
        ...(["score", "rank", "teamRank"] as const).flatMap((key) => [
          run.before?.[key] ?? null,
          (settled || key === "score" ? run.after?.[key] : null) ?? null,
        ]),
        movement(run, settled),
      ],
    })),
    empty: "No run is on this leaderboard.",
  };
}

export function StagedBoard({ task, board }: { task: TaskView; board: Staged }): VNode {
  const { waiting, failed, runs, changesScores } = board;
  const title = boardTitle(task, board);
  const external = isExternal(task, board.subtask);
  const moving = runs.filter(moves).length;
  return (
    <Section title={title}>
      {failed > 0 && (
        <Notice tone="danger" title={`${counted(failed, "run")} could not be scored again`}>
          <p>
            The correction waits for every run. One that has{" "}
            <a href={to.manage(task.slug, "/runs?status=failed")}>failed altogether</a> can also be rejected.
          </p>
          <ActionButton action={to.manage(task.slug, "/correction/retry")} small>
            Try again
          </ActionButton>
        </Notice>
      )}
      {waiting > 0 && (
        <Notice title={`${counted(waiting, "run is", "runs are")} still to be scored again`}>
          {external && (
            <p>
              Score them with your script: <code>goldrun task score</code>.
            </p>
          )}
        </Notice>
      )}
      {waiting + failed === 0 && (
        <p>
          {moving > 0
            ? `${counted(moving, "run")} would change rank.`
            : changesScores
              ? "Scores would change, and no rank would."
              : "No score would change."}
        </p>
      )}
      <TableView table={ranksTable(title, board)} hideCaption />
    </Section>
  );
}
