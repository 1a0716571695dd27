import { useCases } from "@goldrun/platform";
import { counted, LinkButton, Pager, TableView } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";
import { Filters, keepingFilters, runsTable } from "./runs-table.tsx";

const RUNS_A_PAGE = 50;

export const allRunsPage = page({
  path: "/tasks/:task/manage/runs",
  guard: useCases.listTaskRuns,
  async show(visit) {
    const { runs, total, nextCursor } = await visit.call(useCases.listTaskRuns, { ...visit.query, limit: RUNS_A_PAGE });
    const [task, { teams }] = await Promise.all([readTask(visit), visit.call(useCases.listTeams, {})]);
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
          <TableView table={runsTable(task, runs, Object.values(visit.query).some(Boolean))} hideCaption />
        </div>
        <Pager path={managing(visit, "/runs")} next={nextCursor} more="Older runs" />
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
