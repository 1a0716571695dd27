import { documentsTable, errorTables, findingsTable, MarkedDocumentView, metricTitle } from "@goldrun/analysis";
import { formatNumber } from "@goldrun/analysis/tables";
import { useCases } from "@goldrun/platform";
import { to, withQuery } from "../addresses.ts";
import { Card, LinkButton, Section, TableView, Tabs, TaskLayout } from "../components/index.ts";
import { page } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { boardTitle } from "../tasks/boards.ts";
import type { RunView, TaskView } from "../views.ts";
import { PAGE_WAIT_SECONDS, Unready } from "./unready.tsx";

const [FREQUENT_SHOWN, DOCUMENTS_SHOWN, ERRORS_SHOWN] = [20, 20, 1000];

interface Surroundings {
  run: RunView;
  layout: { task: TaskView; section: "runs" | "manage"; lead: string };
}

async function surroundings(visit: Visit): Promise<Surroundings> {
  const run = await visit.call(useCases.getRun, {});
  const task = await visit.call(useCases.getTask, { task: run.task });
  const lead = `${run.team ?? "Baseline"} · ${boardTitle(task, run)}`;
  return { run, layout: { task, section: task.you.team ? "runs" : "manage", lead } };
}

const errorsOf = (run: RunView, set?: string): string => withQuery(to.run(run.id, "/errors"), { set });
const documentOf = (run: RunView, name: string, set?: string): string =>
  withQuery(to.run(run.id, "/errors/document"), { name, set });

export const errorsPage = page({
  path: "/runs/:id/errors",
  guard: useCases.getRunErrors,
  async show(visit) {
    const set = visit.query.set || undefined;
    const state = await visit.call(useCases.getRunErrors, { set, wait: PAGE_WAIT_SECONDS });
    const { run, layout } = await surroundings(visit);
    const { errors, sets } = state;
    const documents = errors?.documents ?? [];
    const shown = visit.query.documents === "all" ? documents : documents.slice(0, DOCUMENTS_SHOWN);
    const tabs = [undefined, ...sets].map((name) => ({
      label: name ? metricTitle(`${name}_f1`) : "Mentions",
      href: errorsOf(run, name),
      current: name === set,
    }));
    const csv = withQuery(to.download(to.run(run.id, "/errors.csv")), { set });
    return (
      <TaskLayout
        {...layout}
        title={`Errors of ${run.name}`}
        above={<a href={to.run(run.id)}>← The run</a>}
        actions={errors && <LinkButton href={csv}>Download every error (CSV)</LinkButton>}
        waiting={state.status === "pending"}
      >
        {sets.length > 0 && <Tabs label="Sets" tabs={tabs} />}
        <Unready state={state} what="The analysis" task={layout.task} />
        {errors && errorTables(errors, FREQUENT_SHOWN).map((table) => <TableView table={table} />)}
        {errors && (
          <Section title="Documents" id="documents">
            <p>Open one to see the gold and the run marked on it. Those with most errors come first.</p>
            <TableView table={documentsTable(shown, (name) => documentOf(run, name, set))} hideCaption />
            {shown.length < documents.length && (
              <LinkButton href={`${withQuery(to.run(run.id, "/errors"), { set, documents: "all" })}#documents`}>
                Show all {formatNumber(documents.length)} documents
              </LinkButton>
            )}
          </Section>
        )}
      </TaskLayout>
    );
  },
});

export const markedDocumentPage = page({
  path: "/runs/:id/errors/document",
  guard: useCases.getMarkedDocument,
  async show(visit) {
    const { name = "", set } = visit.query;
    const { marked, findings, previous, next } = await visit.call(useCases.getMarkedDocument);
    const { run, layout } = await surroundings(visit);
    const { rows, ...table } = findingsTable(findings);
    const cut = `The first ${formatNumber(ERRORS_SHOWN)} of ${formatNumber(rows.length)}. The run's CSV has them all.`;
    return (
      <TaskLayout
        {...layout}
        title={name}
        above={<a href={errorsOf(run, set)}>← Errors of {run.name}</a>}
        actions={
          <>
            {previous && <LinkButton href={documentOf(run, previous, set)}>Previous</LinkButton>}
            {next && <LinkButton href={documentOf(run, next, set)}>Next</LinkButton>}
          </>
        }
      >
        {marked ? (
          <Card>
            <MarkedDocumentView marked={marked} />
          </Card>
        ) : (
          <p class="quiet">This board has no text for the document, so its errors are only listed.</p>
        )}
        <TableView
          table={{
            caption: "The errors in this document",
            // The first column names the document.
            columns: table.columns.slice(1),
            rows: rows.slice(0, ERRORS_SHOWN).map(({ cells }) => ({ cells: cells.slice(1) })),
            notes: rows.length > ERRORS_SHOWN ? [cut] : [],
            empty: "The run has no errors in this document.",
          }}
        />
      </TaskLayout>
    );
  },
});
