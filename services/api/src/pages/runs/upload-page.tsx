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
import { type NextUpload, teamRunsOn } from "./team-runs.ts";
import { CheckResult, SameFromTerminal, UploadForm } from "./upload-form.tsx";

function Limitation({ board: { phase }, next }: { board: BoardView; next: NextUpload }): VNode | null {
  const { late, freeSlots, whyNot, mayReplace } = next;
  if (!whyNot) {
    const starred = phase.official && ": it is scored and shown with a star, but is not official";
    return late ? <Notice tone="warning">This phase has closed. A run now is late{starred}.</Notice> : null;
  }
  const reason = freeSlots !== 0 ? whyNot : late ? "This phase has closed." : "Your team has used all its slots here.";
  return (
    <Notice tone={late ? "warning" : "info"}>
      {reason} You can still {mayReplace.length > 0 && "replace one of your runs, or "}check a file.
    </Notice>
  );
}

async function showUpload(visit: Visit, check?: View<"checkFile">): Promise<Outcome> {
  const task = await visit.call(useCases.getTask, {});
  if (task.you.organizer) return redirect(to.manage(task.slug));
  const board = boardAt(task, { subtask: visit.params.subtask, phase: visit.query.phase });
  const { phase, subtask, place } = board;
  const [listed, { examples }] = await Promise.all([teamRunsOn(visit, place), visit.call(useCases.listExamples, {})]);
  const free = listed.nextUpload.freeSlots;
  const deadline = deadlineOf(phase);
  return (
    <TaskLayout task={task} section="runs" title="Upload a run" lead={boardTitle(task, board.place)}>
      {check && <CheckResult {...check} />}
      {!listed.nextUpload.mayCheck ? (
        <Empty title="This board takes no runs yet">
          {phase.stage === "upcoming" && phase.opens ? (
            <>
              It opens on <Deadline at={phase.opens} />
            </>
          ) : (
            listed.nextUpload.whyNot
          )}
        </Empty>
      ) : (
        <>
          <Limitation board={board} next={listed.nextUpload} />
          <div class="columns">
            <Card>
              <UploadForm task={task} board={board} listed={listed} />
            </Card>
            <div class="stack">
              <Facts
                facts={[
                  ["Team", task.you.team?.name],
                  ["Slots", <a href={to.runs(task.slug)}>{free === null ? "No limit" : counted(free, "free slot")}</a>],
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
