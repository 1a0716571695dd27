import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  Badge,
  Button,
  counted,
  Empty,
  Field,
  FileField,
  Form,
  LinkButton,
  type PageTable,
  Section,
  TableView,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { VERDICT_SECONDS } from "../runs/after-upload.ts";
import { boardTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { FailedBaselines } from "./attention.tsx";
import { BoardChoice, chosenBoard } from "./board-choice.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

type Baseline = View<"listBaselines">["baselines"][number];

function baselinesTable(task: TaskView, baselines: Baseline[]): PageTable {
  const stateOf = ({ name, status, progress }: Baseline): VNode => {
    if (status === "ready") return <Badge tone="success">Ready</Badge>;
    if (status === "failed") return <Badge tone="danger">Failed</Badge>;
    if (!progress) return <Badge tone="info">{status === "scoring" ? "Being scored" : "Waiting for a worker"}</Badge>;
    return (
      <>
        {progress.step}, {Math.round(progress.fraction * 100)}%
        <progress value={progress.fraction} aria-label={`Progress of ${name}`} />
      </>
    );
  };
  return {
    caption: "Built-in baselines",
    columns: [{ header: "Baseline", namesRow: true }, { header: "Board" }, { header: "State" }],
    rows: baselines.map((baseline) => ({
      cells: [
        { value: baseline.name, href: baseline.runId ? to.run(baseline.runId) : undefined },
        boardTitle(task, baseline),
        { value: baseline.status, element: stateOf(baseline) },
      ],
    })),
    empty: "None. Tick the ones that you want in a sub-task's set-up.",
  };
}

export const baselinesPage = page({
  path: "/tasks/:task/manage/baselines",
  guard: useCases.listBaselines,
  async show(visit) {
    const { baselines } = await visit.call(useCases.listBaselines, {});
    const task = await readTask(visit);
    const failed = baselines.filter(({ status }) => status === "failed");
    return (
      <ManageLayout
        task={task}
        part="runs"
        title="Baselines"
        lead="Runs of your own. A leaderboard shows them in their place, and does not rank them."
        actions={<LinkButton href={managing(visit, "/upload-baseline")}>Upload a baseline</LinkButton>}
        waiting={baselines.some(({ status }) => status === "building" || status === "scoring")}
      >
        {failed.length > 0 && <FailedBaselines task={task} failed={failed} />}
        <Section title="Built-in baselines">
          <TableView table={baselinesTable(task, baselines)} hideCaption />
          <p>
            <a href={managing(visit, "/setup/subtasks")}>Choose built-in baselines</a> ·{" "}
            <a href={managing(visit, "/runs?kind=baseline")}>See every baseline's score, uploaded ones too</a>
          </p>
        </Section>
      </ManageLayout>
    );
  },
});

export const retryBaselinesForm = form({
  path: "/tasks/:task/manage/baselines/retry",
  guard: useCases.retryBaselines,
  from: baselinesPage,
  async submit(visit) {
    const { retried } = await visit.call(useCases.retryBaselines, {});
    const here = managing(visit, "/baselines");
    return retried > 0
      ? redirect(here, `${counted(retried, "baseline")} will be tried again.`)
      : redirect(here, "Trying again would change nothing. Mend what the reason names.", "warning");
  },
});

export const baselineUploadPage = page({
  path: "/tasks/:task/manage/upload-baseline",
  guard: useCases.getTaskSource,
  async show(visit) {
    await visit.call(useCases.getTaskSource, {});
    const task = await readTask(visit);
    return (
      <ManageLayout
        task={task}
        part="runs"
        title="Upload a baseline"
        lead="It is checked and scored as a team's run is."
      >
        {task.phases.length === 0 ? (
          <Empty title="There is no board yet">Add a phase first.</Empty>
        ) : (
          <Form action={managing(visit, "/upload-baseline")} upload>
            <BoardChoice task={task} phases={task.phases} />
            <Field name="name" label="Name" hint="By default the file's name." optional maxLength={100} />
            <FileField label="The run's file" />
            <Button>Upload</Button>
          </Form>
        )}
      </ManageLayout>
    );
  },
});

export const baselineUploadForm = form({
  path: baselineUploadPage.path,
  guard: useCases.uploadBaseline,
  from: baselineUploadPage,
  async submit(visit) {
    const { id } = await visit.call(useCases.uploadBaseline, {
      ...visit.fields,
      ...chosenBoard(visit),
      wait: VERDICT_SECONDS,
    });
    return redirect(to.run(id));
  },
});
