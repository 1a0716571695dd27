import { type ReportDocument, ReportView } from "@goldrun/analysis";
import { useCases } from "@goldrun/platform";
import { onBoard, to } from "../addresses.ts";
import { Card, Code, Empty, LinkButton, Notice, Section } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { ManageLayout, managing, readTask } from "../manage/manage-layout.tsx";
import { boardsOf, boardTitle } from "../tasks/boards.ts";
import { PAGE_WAIT_SECONDS, Unready } from "./unready.tsx";

export const analysisPage = page({
  path: "/tasks/:task/manage/analysis",
  guard: useCases.getTaskSource,
  async show(visit) {
    await visit.call(useCases.getTaskSource, {});
    const task = await readTask(visit);
    const boards = boardsOf(task).filter(({ subtask }) => subtask.format);
    return (
      <ManageLayout task={task} part="analysis" title="Analysis" lead="Only organizers see these pages.">
        <Card title="The report">
          <p>
            The tables and figures of an overview paper: teams, results, significance, voting and the answers to your
            questions. It comes as a page, and as a zip of LaTeX, Markdown, CSV and SVG.
          </p>
          <p>
            <LinkButton href={managing(visit, "/analysis/report")} look="primary">
              Make the report
            </LinkButton>
          </p>
          <p>Or from a terminal:</p>
          <Code>{`goldrun report --from-site ${task.slug} --out report`}</Code>
        </Card>
        <Section title="Each board">
          {boards.length === 0 ? (
            <Empty title="goldrun scores none of this task's boards">
              The report has the results that your own script recorded.
            </Empty>
          ) : (
            <>
              <p>
                Leave runs out, combine the rest by voting, export a silver corpus, and look for faults in the gold.
              </p>
              <ul>
                {boards.map((board) => (
                  <li>
                    <a href={onBoard(board.place, "/analysis")}>{boardTitle(task, board.place)}</a>
                  </li>
                ))}
              </ul>
            </>
          )}
        </Section>
      </ManageLayout>
    );
  },
});

export const reportPage = page({
  path: "/tasks/:task/manage/analysis/report",
  guard: useCases.getReport,
  async show(visit) {
    const state = await visit.call(useCases.getReport, { wait: PAGE_WAIT_SECONDS });
    const task = await readTask(visit);
    const report = state.report as ReportDocument | null;
    const zip = to.download(`${to.task(task.slug)}/report.zip`);
    return (
      <ManageLayout
        task={task}
        part="analysis"
        title="The report"
        lead="It is made again whenever the runs or the teams have changed."
        actions={
          report && (
            <LinkButton href={zip} look="primary">
              Download the zip
            </LinkButton>
          )
        }
        waiting={state.status === "pending"}
      >
        <Unready state={state} what="The report" task={task} />
        {report && task.phases.some(({ stage }) => stage !== "gold-released") && (
          <Notice tone="warning">
            It quotes gold, and not all of this task's gold is released. Share it with care.
          </Notice>
        )}
        {report && <ReportView report={report} />}
      </ManageLayout>
    );
  },
});

export const retryAnalysesForm = form({
  path: "/tasks/:task/manage/analysis/retry",
  guard: useCases.retryAnalyses,
  async submit(visit) {
    await visit.call(useCases.retryAnalyses, {});
    return redirect(visit.fields.back ?? managing(visit, "/analysis"));
  },
});
