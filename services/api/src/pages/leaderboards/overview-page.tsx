import { notFound, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { type Query, to } from "../addresses.ts";
import { Deadline, Empty, Notice, Tabs, TaskLayout } from "../components/index.ts";
import { page, redirect } from "../framework/page.ts";
import { boardsOf, isPublished } from "../tasks/boards.ts";
import type { PhaseView } from "../views.ts";
import { BoardTabs } from "./board-tabs.tsx";
import { overviewTable } from "./overview-table.ts";
import { RankingTable } from "./ranking-table.tsx";
import { sorted } from "./sorting.ts";
import { TableFiles, tableFile } from "./table-files.tsx";

const isPublic = (phase: PhaseView): boolean =>
  isPublished(phase) || (phase.scores === "live" && phase.stage !== "upcoming");

function NotPublished({ phase, now }: { phase?: PhaseView; now: Date }): VNode {
  const when = phase?.scores === "live" ? "once the phase opens" : "once the organizers publish them";
  return (
    <Empty title="No results yet">
      <p>Scores appear here {when}.</p>
      {phase?.publishes && phase.publishes > now && phase.scores !== "live" && (
        <p>
          That is planned for <Deadline at={phase.publishes} />
        </p>
      )}
    </Empty>
  );
}

export const overviewPage = page({
  path: "/tasks/:task/leaderboards",
  guard: useCases.getTask,
  async show(visit) {
    const { query } = visit;
    const task = await visit.call(useCases.getTask);
    const asked = task.phases.find(({ name }) => name === query.phase);
    if (query.phase && !asked) throw notFound(`phase "${query.phase}" in this task`);
    const visible = boardsOf(task).filter((board) => board.scoresVisible);
    const boards = visible.filter(({ phase }) => (asked ?? phase) === phase);
    if (boards[0] && visible.length === 1) return redirect(to.leaderboard(boards[0].place));

    const spansPhases = new Set(boards.map(({ phase }) => phase)).size > 1;
    const titled = await Promise.all(
      boards.map(async ({ subtask, phase, place }) => ({
        title: subtask.title,
        phaseTitle: spansPhases ? phase.title : undefined,
        leaderboard: await visit.call(useCases.getLeaderboard, { ...place }),
      })),
    );
    const addressWith = (change: Query): string =>
      to.leaderboards(task.slug, { phase: asked?.name, sort: query.sort, order: query.order, ...change });
    const caption = `${task.title}${asked ? `, ${asked.title}` : ""}: overview`;
    const table = sorted(overviewTable(caption, titled, task.you.team?.name), query, addressWith);
    if (query.format && boards.length > 0)
      return tableFile(table, `${task.slug}-${asked?.name ?? "all"}-overview`, query.format);

    const phases = [{ name: undefined, title: "All phases" }, ...task.phases].map(({ name, title }) => ({
      label: title,
      href: to.leaderboards(task.slug, { phase: name }),
      current: name === asked?.name,
    }));
    const hidden = new Set(boards.filter(({ phase }) => !isPublic(phase)).map(({ phase }) => phase.title));
    return (
      <TaskLayout task={task} section="leaderboards" title="Leaderboards" above={<BoardTabs task={task} />}>
        {hidden.size > 0 && (
          <Notice tone="warning">Only organizers can see {[...hidden].join(" and ")} for now.</Notice>
        )}
        {task.phases.length > 1 && visible.length > 0 && <Tabs label="Phases" tabs={phases} />}
        {boards.length === 0 ? (
          <NotPublished phase={asked ?? task.phases[0]} now={visit.now} />
        ) : (
          <RankingTable table={table} />
        )}
        {table.rows.length > 0 && <TableFiles addressWith={addressWith} />}
      </TaskLayout>
    );
  },
});
