import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to, withQuery } from "../addresses.ts";
import {
  ActionButton,
  Badge,
  Button,
  Confirm,
  counted,
  elementCell,
  fitted,
  LinkButton,
  type PageTable,
  RunBadge,
  Select,
  TableView,
  TextArea,
  Time,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { useVisit, type Visit } from "../framework/visit.ts";
import { isLive } from "../runs/team-runs.ts";
import { boardTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { MayPublish } from "./attention.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

type Run = View<"listTaskRuns">["runs"][number];

const RUNS_A_PAGE = 50;

/** A form under the list keeps the list's filters, to come back to them. */
const keepingFilters = (visit: Visit, rest: string): string => withQuery(managing(visit, `/runs${rest}`), visit.query);

function Filters({ task, teams }: { task: TaskView; teams: { id: string; name: string }[] }): VNode {
  const visit = useVisit();
  const titled = ({ name, title }: { name: string; title: string }): { value: string; label: string } => ({
    value: name,
    label: title,
  });
  const filters = [
    { name: "phase", label: "Phase", options: task.phases.map(titled) },
    { name: "subtask", label: "Sub-task", options: task.subtasks.map(titled) },
    { name: "team", label: "Team", options: teams.map(({ id, name }) => ({ value: id, label: name })) },
    { name: "status", label: "Status", options: ["accepted", "rejected", "failed", "queued", "withdrawn"] },
    { name: "timing", label: "Timing", options: ["on-time", "late", "after-gold"] },
    { name: "kind", label: "Kind", options: ["run", "baseline"] },
  ];
  return (
    <form method="get" action={managing(visit, "/runs")} class="filters" aria-label="Filter the runs">
      {filters
        .filter(({ options }) => options.length > 1)
        .map((filter) => (
          <Select {...filter} value={visit.query[filter.name]} blank="All" optional="silently" />
        ))}
      <Button look="plain">Filter</Button>
    </form>
  );
}

function RunActions({ task, run }: { task: TaskView; run: Run }): VNode {
  const visit = useVisit();
  const action = (name: string): string => keepingFilters(visit, `/${run.id}/${name}`);
  return (
    <div class="row">
      {run.status === "failed" && (
        <ActionButton action={action("retry")} small>
          Retry
        </ActionButton>
      )}
      {run.rejectable && run.kind === "run" && (
        <Confirm action={action("reject")} label="Reject" confirm="Reject the run" small>
          <p>This cannot be undone. The team gets its slot back.</p>
          <MayPublish task={task} phase={run.phase} />
          <TextArea name="reason" label="Reason" hint="The team reads this, so quote nothing from the gold." rows={3} />
        </Confirm>
      )}
      {run.kind === "baseline" && !run.builtIn && isLive(run) && (
        <Confirm action={action("withdraw")} label="Withdraw" confirm="Withdraw the baseline" small>
          <p>It leaves the leaderboard. You can upload it again.</p>
        </Confirm>
      )}
    </div>
  );
}

function runsTable(task: TaskView, runs: Run[], filtered: boolean): PageTable {
  return {
    caption: "Runs, newest first",
    columns: [
      { header: "Run", namesRow: true },
      { header: "Team" },
      { header: "Status" },
      { header: "Score", format: "score" },
      { header: "Board" },
      { header: "Received" },
    ],
    rows: runs.map((run) => {
      const status = (
        <div class="run-status">
          {run.status === "failed" ? <Badge tone="danger">Failed</Badge> : <RunBadge status={run.status} />}{" "}
          {run.timing !== "on-time" && <Badge tone="warning">{run.timing}</Badge>}
          {run.fault && <p class="hint">{run.fault}</p>}
          <RunActions task={task} run={run} />
        </div>
      );
      return {
        cells: [
          fitted({ value: run.name, href: to.run(run.id) }),
          run.team ? fitted(run.team) : elementCell(<em class="quiet">Baseline</em>),
          { value: run.status, element: status },
          run.score,
          fitted(boardTitle(task, run)),
          elementCell(<Time at={run.receivedAt} />),
        ],
      };
    }),
    empty: filtered ? "No run fits these filters." : "No run has come yet.",
  };
}

export const allRunsPage = page({
  path: "/tasks/:task/manage/runs",
  guard: useCases.listTaskRuns,
  async show(visit) {
    const { cursor, ...filters } = visit.query;
    const { runs, total, nextCursor } = await visit.call(useCases.listTaskRuns, { ...visit.query, limit: RUNS_A_PAGE });
    const [task, { teams }] = await Promise.all([readTask(visit), visit.call(useCases.listTeams, {})]);
    const from = (cursor?: string): string => withQuery(managing(visit, "/runs"), { ...filters, cursor });
    const uploads = (
      <>
        <LinkButton href={managing(visit, "/upload")}>Upload for a team</LinkButton>
        <LinkButton href={managing(visit, "/baselines")}>Baselines</LinkButton>
      </>
    );
    return (
      <ManageLayout task={task} part="runs" title="Runs" lead={counted(total, "run")} actions={uploads}>
        <Filters task={task} teams={teams} />
        <div class="all-runs">
          <TableView table={runsTable(task, runs, Object.values(filters).some(Boolean))} hideCaption />
        </div>
        <div class="row">
          {cursor && <LinkButton href={from()}>Newest</LinkButton>}
          {nextCursor && <LinkButton href={from(nextCursor)}>Older runs</LinkButton>}
        </div>
      </ManageLayout>
    );
  },
});

export const retryRunForm = form({
  path: "/tasks/:task/manage/runs/:id/retry",
  guard: useCases.retryRun,
  from: allRunsPage,
  async submit(visit) {
    const { name, status } = await visit.call(useCases.retryRun, { wait: 10 });
    const outcome = status === "queued" ? "is being scored" : status === "failed" ? "failed again" : `was ${status}`;
    return redirect(keepingFilters(visit, ""), `${name} ${outcome}.`, status === "failed" ? "danger" : "success");
  },
});

export const rejectRunForm = form({
  path: "/tasks/:task/manage/runs/:id/reject",
  guard: useCases.rejectRun,
  from: allRunsPage,
  async submit(visit) {
    const { name } = await visit.call(useCases.rejectRun, visit.fields);
    return redirect(keepingFilters(visit, ""), `${name} was rejected, and its slot is free.`);
  },
});

export const withdrawBaselineForm = form({
  path: "/tasks/:task/manage/runs/:id/withdraw",
  guard: useCases.withdrawRun,
  from: allRunsPage,
  async submit(visit) {
    const { name } = await visit.call(useCases.withdrawRun, {});
    return redirect(keepingFilters(visit, ""), `${name} was withdrawn.`);
  },
});
