import { notFound, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { type Query, to, withQuery } from "../addresses.ts";
import { Deadline, Empty, Notice, TableView, Tabs, TaskLayout } from "../components/index.ts";
import { page, redirect } from "../framework/page.ts";
import { boardsOf } from "../tasks/boards.ts";
import type { PhaseView } from "../views.ts";
import { overviewTable } from "./overview-table.ts";
import { sorted } from "./sorting.ts";
import { TableFiles, tableFile } from "./table-files.tsx";

const isVisible = (phase: PhaseView): boolean => phase.boards.some((board) => board.scoresVisible);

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
    const visible = task.phases.filter(isVisible);
    const usual =
      visible.findLast(({ official, stage }) => official && stage !== "upcoming") ?? visible[0] ?? task.phases[0];
    const phase = query.phase ? task.phases.find(({ name }) => name === query.phase) : usual;
    if (query.phase && !phase) throw notFound(`phase "${query.phase}" in this task`);
    const boards = phase && isVisible(phase) ? boardsOf(task, [phase]) : [];
    if (boards[0] && boardsOf(task).length === 1) return redirect(to.leaderboard(boards[0].place));

    const titled = await Promise.all(
      boards.map(async ({ subtask, place }) => ({
        title: subtask.title,
        leaderboard: await visit.call(useCases.getLeaderboard, { ...place }),
      })),
    );
    const address = to.leaderboards(task.slug);
    const addressWith = (change: Query): string =>
      withQuery(address, { phase: phase?.name, sort: query.sort, order: query.order, ...change });
    const table = sorted(
      overviewTable(`${task.title}, ${phase?.title}: overview`, titled, task.you.team?.name),
      query,
      addressWith,
    );
    if (query.format && boards.length > 0)
      return tableFile(table, `${task.slug}-${phase?.name}-overview`, query.format);

    const phases = task.phases.map(({ name, title }) => ({
      label: title,
      href: withQuery(address, { phase: name }),
      current: name === phase?.name,
    }));
    const tabs = boards.map(({ subtask, place }) => ({ label: subtask.title, href: to.leaderboard(place) }));
    const isHidden = phase?.scores !== "live" && titled.some(({ leaderboard }) => !leaderboard.publishedAt);
    return (
      <TaskLayout
        task={task}
        section="leaderboards"
        title="Leaderboards"
        actions={phases.length > 1 && <Tabs label="Phases" tabs={phases} />}
        above={
          tabs.length > 0 && (
            <Tabs
              label="Boards"
              look="tabs"
              tabs={[{ label: "Overview", href: addressWith({}), current: true }, ...tabs]}
            />
          )
        }
      >
        {isHidden && <Notice tone="warning">Only organizers can see this until the phase is published.</Notice>}
        {boards.length === 0 ? (
          <NotPublished phase={phase} now={visit.now} />
        ) : (
          <div class="overview">
            <TableView table={table} hideCaption />
          </div>
        )}
        {table.rows.length > 0 && <TableFiles addressWith={addressWith} />}
      </TaskLayout>
    );
  },
});
