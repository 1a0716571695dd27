import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Deadline, Empty, Section, StatusBadge, TaskLayout } from "../components/index.ts";
import { page, redirect } from "../framework/page.ts";
import { boardsOf, deadlineOf, subtaskTitle } from "../tasks/boards.ts";
import { rulesOf } from "../tasks/schedule.tsx";
import { BoardSlots } from "./board-slots.tsx";
import { teamRunsOn } from "./team-runs.ts";

export const slotsPage = page({
  path: "/tasks/:task/runs",
  guard: useCases.listRuns,
  async show(visit) {
    const task = await visit.call(useCases.getTask);
    if (task.you.organizer) return redirect(to.manage(task.slug));
    const boards = await Promise.all(
      boardsOf(task).map(async (board) => ({ board, listed: await teamRunsOn(visit, board.place) })),
    );
    const openFirst = task.phases.toSorted((a, b) => Number(b.stage === "open") - Number(a.stage === "open"));
    const waiting = boards.some(({ listed }) => listed.runs.some(({ status }) => status === "queued"));
    return (
      <TaskLayout task={task} section="runs" title="Your runs" lead={task.you.team?.name} waiting={waiting}>
        {openFirst.length === 0 && (
          <Empty title="This task takes no runs yet">The organizers have not added a phase.</Empty>
        )}
        {openFirst.map((phase) => {
          const deadline = deadlineOf(phase);
          return (
            <Section
              title={
                <>
                  {phase.title} <StatusBadge of={phase.stage} />
                </>
              }
              actions={
                deadline && (
                  <p>
                    Closes <Deadline at={deadline} />
                  </p>
                )
              }
            >
              <p class="quiet">{rulesOf(phase)}</p>
              {phase.stage === "upcoming" ? (
                <Empty title="It takes runs once it opens">
                  {phase.boards.map(({ subtask }) => subtaskTitle(task, subtask)).join(", ")}
                </Empty>
              ) : (
                boards.map((one) => one.board.phase === phase && <BoardSlots {...one} />)
              )}
            </Section>
          );
        })}
      </TaskLayout>
    );
  },
});
