import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { Card, counted, Deadline, Empty, Facts, Notice, Section, TaskLayout } from "../components/index.ts";
import { form, type Outcome, page, redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { type BoardView, boardAt, boardTitle, deadlineOf } from "../tasks/boards.ts";
import { RunFormat } from "../tasks/run-format.tsx";
import type { View } from "../views.ts";
import { showUploaded, VERDICT_SECONDS } from "./after-upload.ts";
import { freeSlots, type TeamRuns } from "./board-slots.tsx";
import { teamRunsOn } from "./team-runs.ts";
import { CheckResult, SameFromTerminal, UploadForm } from "./upload-form.tsx";

function Limitation({ board: { phase }, listed }: { board: BoardView; listed: TeamRuns }): VNode | null {
  const free = freeSlots(phase, listed);
  if (phase.stage === "open") {
    if (free > 0) return null;
    const what = listed.runs.some((run) => run.withdrawable)
      ? "replace one of your runs, or check a file"
      : "check a file";
    return <Notice>Your team has used all its slots here. You can still {what}.</Notice>;
  }
  const late = phase.official
    ? "A run now is late: it is scored and shown with a star, but is not official."
    : "A run now is late.";
  return <Notice tone="warning">This phase has closed. {free > 0 ? late : "You can still check a file."}</Notice>;
}

async function showUpload(visit: Visit, check?: View<"checkFile">): Promise<Outcome> {
  const task = await visit.call(useCases.getTask, {});
  if (task.you.organizer) return redirect(to.manage(task.slug));
  const board = boardAt(task, { subtask: visit.params.subtask, phase: visit.query.phase });
  const { phase, subtask, place } = board;
  const [listed, { examples }] = await Promise.all([teamRunsOn(visit, place), visit.call(useCases.listExamples, {})]);
  const free = freeSlots(phase, listed);
  const deadline = phase.stage === "open" && deadlineOf(phase);
  return (
    <TaskLayout task={task} section="runs" title="Upload a run" lead={boardTitle(task, board.place)}>
      {check && <CheckResult {...check} />}
      {phase.stage === "upcoming" ? (
        <Empty title="This phase has not opened yet">
          {phase.opens ? <Deadline at={phase.opens} /> : "The organizers have not set a date."}
        </Empty>
      ) : (
        <>
          <Limitation board={board} listed={listed} />
          <div class="columns">
            <Card>
              <UploadForm task={task} board={board} listed={listed} />
            </Card>
            <div class="stack">
              <Facts
                facts={[
                  ["Team", task.you.team?.name],
                  [
                    "Slots",
                    <a href={to.runs(task.slug)}>{Number.isFinite(free) ? counted(free, "free slot") : "No limit"}</a>,
                  ],
                  ["Deadline", deadline && <Deadline at={deadline} />],
                ]}
              />
              <p class="quiet">
                A check finds the same problems as an upload, and costs no slot. Nor does a file that is rejected.
                {phase.scores !== "blind" && " An accepted run shows its score at once, so it cannot be withdrawn."}
              </p>
            </div>
          </div>
        </>
      )}
      <Section title="The format">
        <RunFormat subtask={subtask} example={examples.find((example) => example.subtask === subtask.name)} />
      </Section>
      <Section title="The same from a terminal">
        <SameFromTerminal board={board} />
      </Section>
    </TaskLayout>
  );
}

export const uploadPage = page({
  path: "/tasks/:task/subtasks/:subtask/upload",
  guard: useCases.listRuns,
  show: (visit) => showUpload(visit),
});

export const uploadForm = form({
  path: uploadPage.path,
  guard: useCases.submitRun,
  from: uploadPage,
  async submit(visit) {
    const input = { ...visit.fields, phase: visit.query.phase, wait: VERDICT_SECONDS };
    return showUploaded(await visit.call(useCases.submitRun, input));
  },
});

export const checkForm = form({
  path: "/tasks/:task/subtasks/:subtask/check",
  guard: useCases.checkFile,
  from: uploadPage,
  submit: async (visit) => showUpload(visit, await visit.call(useCases.checkFile)),
});
