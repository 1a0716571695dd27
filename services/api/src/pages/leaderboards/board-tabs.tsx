import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { Tabs } from "../components/index.ts";
import { type BoardView, boardsOf, boardTitle, isPublished } from "../tasks/boards.ts";
import type { TaskView } from "../views.ts";

/** With no `current`, the overview is. */
export function BoardTabs({ task, current }: { task: TaskView; current?: BoardView }): VNode | null {
  // A board's page is kept between requests, so it names no phase that shows its scores by the clock alone.
  const isSettled = ({ phase }: BoardView): boolean =>
    !current || phase === current.phase || isPublished(phase) || task.you.organizer;
  const boards = boardsOf(task).filter((board) => board.scoresVisible && isSettled(board));
  if (boards.length < 2) return null;
  const tabs = boards.map((board) => ({
    label: boards.some((other) => other !== board && other.subtask === board.subtask)
      ? boardTitle(task, board.place)
      : board.subtask.title,
    href: to.leaderboard(board.place),
    current: board.phase === current?.phase && board.subtask === current.subtask,
  }));
  return (
    <Tabs
      label="Boards"
      look="tabs"
      tabs={[{ label: "All boards", href: to.leaderboards(task.slug), current: !current }, ...tabs]}
    />
  );
}
