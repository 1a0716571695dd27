import { Readable } from "node:stream";
import { type Receive, Refusal, useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Card, LinkButton, Problems, TaskLayout } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { boardAt, boardTitle } from "../tasks/boards.ts";
import type { View } from "../views.ts";
import { showUploaded, VERDICT_SECONDS } from "./after-upload.ts";
import { RunActions, TimingBadges } from "./run-actions.tsx";
import { Parts, Receipt, Result, Verdict } from "./run-details.tsx";
import { isLive, teamRunsOn } from "./team-runs.ts";

/** If no worker can list them, the page still has to give the verdict. */
async function partsOf(visit: Visit): Promise<View<"listRunParts">["parts"]> {
  try {
    return (await visit.call(useCases.listRunParts, {})).parts;
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

export const runPage = page({
  path: "/runs/:id",
  guard: useCases.getRun,
  async show(visit) {
    const run = await visit.call(useCases.getRun, {});
    const task = await visit.call(useCases.getTask, { task: run.task });
    const board = boardAt(task, run);
    const { team } = task.you;
    const next = team && (await visit.call(useCases.listRuns, { ...board.place, limit: 1 })).nextUpload;
    const mayUpload = next !== null && !next.whyNot;
    const parts = mayUpload && run.status === "rejected" ? await partsOf(visit) : [];
    const sent = parts.length > 0 ? (await teamRunsOn(visit, board.place)).runs.filter(isLive) : [];
    const hasErrors = board.subtask.format && board.goldVisible;
    return (
      <TaskLayout
        task={task}
        section={team ? "runs" : "manage"}
        title={run.name}
        lead={`${run.team ?? "Baseline"} · ${boardTitle(task, board.place)}`}
        actions={<TimingBadges run={run} />}
        waiting={run.status === "queued"}
      >
        {parts.length > 0 ? <Parts run={run} parts={parts} sent={sent} /> : <Verdict run={run} board={board} />}
        {run.problems.length > 0 && parts.length === 0 && (
          <Card title="Problems">
            <Problems problems={run.problems} />
          </Card>
        )}
        {next && (
          <div class="row">
            {mayUpload && (
              <LinkButton
                href={to.upload(run)}
                look={run.status === "rejected" && parts.length === 0 ? "primary" : "plain"}
              >
                {run.status === "rejected" ? "Upload a corrected file" : "Upload another run"}
              </LinkButton>
            )}
            <LinkButton href={to.runs(task.slug)}>All your runs</LinkButton>
            <RunActions run={run} next={next} />
          </div>
        )}
        {run.result && (
          <Result result={run.result} board={board} errors={hasErrors ? to.run(run.id, "/errors") : undefined} />
        )}
        <Receipt run={run} />
      </TaskLayout>
    );
  },
});

export const withdrawForm = form({
  path: "/runs/:id/withdraw",
  guard: useCases.withdrawRun,
  from: runPage,
  async submit(visit) {
    const run = await visit.call(useCases.withdrawRun);
    return redirect(to.runs(run.task), `${run.name} is withdrawn.`);
  },
});

export const chooseForm = form({
  path: "/runs/:id/choose",
  guard: useCases.chooseRun,
  from: runPage,
  async submit(visit) {
    const run = await visit.call(useCases.chooseRun);
    return redirect(to.runs(run.task), `Your team will be ranked by ${run.name}.`);
  },
});

/** An upload like any other, whose file comes out of the zip that the site already has. */
export const partForm = form({
  path: "/runs/:id/parts/:part",
  guard: useCases.downloadRunPart,
  from: runPage,
  async submit(visit) {
    const { id, task, subtask, phase, answers } = await visit.call(useCases.getRun, {});
    const part = await visit.call(useCases.downloadRunPart, {});
    const receive: Receive = async (keep) => {
      const content = await part.open();
      await keep(part.name, content instanceof Readable ? content : Readable.from([content]));
      return {};
    };
    const run = await visit.call(useCases.submitRun, { task, subtask, phase, answers, wait: VERDICT_SECONDS }, receive);
    if (run.status !== "accepted" || run.problems.length > 0 || run.repeated) return showUploaded(run);
    // Back to the list for the next one, while there is a slot for it.
    const { nextUpload } = await visit.call(useCases.listRuns, { task, subtask, phase, limit: 1 });
    return redirect(nextUpload?.whyNot ? to.runs(task) : to.run(id), `${run.name} was accepted.`);
  },
});
