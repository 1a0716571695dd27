import type { VNode } from "preact";
import { to, withQuery } from "../addresses.ts";
import {
  ActionButton,
  Badge,
  Button,
  Confirm,
  elementCell,
  fitted,
  type PageTable,
  Select,
  StatusBadge,
  TextArea,
  Time,
} from "../components/index.ts";
import { useVisit, type Visit } from "../framework/visit.ts";
import { isLive } from "../runs/team-runs.ts";
import { boardTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { MayPublish } from "./attention.tsx";
import { managing } from "./manage-layout.tsx";

type Run = View<"listTaskRuns">["runs"][number];

/** A form under the list keeps the list's filters, to come back to them. */
export const keepingFilters = (visit: Visit, rest: string): string =>
  withQuery(managing(visit, `/runs${rest}`), visit.query);

export function Filters({ task, teams }: { task: TaskView; teams: { id: string; name: string }[] }): VNode {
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

export function runsTable(task: TaskView, runs: Run[], filtered: boolean): PageTable {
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
          {run.status === "failed" ? <Badge tone="danger">Failed</Badge> : <StatusBadge of={run.status} />}{" "}
          {run.timing !== "on-time" && <Badge tone="warning">{run.timing}</Badge>}
          {run.fault && (
            <p class="hint" title={run.fault}>
              {run.fault}
            </p>
          )}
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
