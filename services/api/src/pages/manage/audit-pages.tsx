import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { withQuery } from "../addresses.ts";
import { counted, Layout, LinkButton, type PageTable, TableView, Time } from "../components/index.ts";
import { page } from "../framework/page.ts";
import { useVisit } from "../framework/visit.ts";
import type { View } from "../views.ts";
import { changeInWords } from "./change-wording.ts";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

type Log = View<"listAudit">;

const LINES_SHOWN = 3;
const LEAD = "Every action, newest first. Nobody can edit it through the site.";

/** `applyTask` is "Apply task". */
const inWords = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

function linesOf(value: unknown, key = ""): string[] {
  if (key === "changes") return (value as View<"applyTask">["changes"]).map(changeInWords);
  if (value === null || key === "task" || key === "wait") return [];
  if (typeof value !== "object") return [`${key}: ${value}`];
  return Object.entries(value).flatMap(([inner, part]) =>
    linesOf(part, Array.isArray(value) ? key : `${key} ${inner}`.trim()),
  );
}

function Details({ details }: { details: object }): VNode {
  const lines = linesOf(details).map((line) => <div>{line}</div>);
  return (
    <div class="audit-details">
      {lines.slice(0, LINES_SHOWN)}
      {lines.length > LINES_SHOWN && (
        <details>
          <summary>{counted(lines.length - LINES_SHOWN, "more line")}</summary>
          {lines.slice(LINES_SHOWN)}
        </details>
      )}
    </div>
  );
}

function AuditLog({ log, path }: { log: Log; path: string }): VNode {
  const { action, cursor } = useVisit().query;
  const table: PageTable = {
    caption: "Audit log",
    columns: [{ header: "When" }, { header: "Who" }, { header: "Action" }, { header: "Details" }],
    rows: log.entries.map((entry) => ({
      cells: [
        { value: null, element: <Time at={entry.at} seconds /> },
        entry.actor,
        { value: inWords(entry.action), href: action ? undefined : withQuery(path, { action: entry.action }) },
        { value: null, element: <Details details={entry.details} /> },
      ],
    })),
    empty: "There is no entry.",
  };
  return (
    <>
      <TableView table={table} hideCaption />
      <div class="row">
        {action && <LinkButton href={path}>All actions</LinkButton>}
        {cursor && <LinkButton href={withQuery(path, { action })}>Newest</LinkButton>}
        {log.nextCursor && (
          <LinkButton href={withQuery(path, { action, cursor: log.nextCursor })}>Older entries</LinkButton>
        )}
      </div>
    </>
  );
}

export const auditPage = page({
  path: "/tasks/:task/manage/audit",
  guard: useCases.listAudit,
  async show(visit) {
    const log = await visit.call(useCases.listAudit, { limit: 50, ...visit.query });
    return (
      <ManageLayout task={await readTask(visit)} part="audit" title="Audit log" lead={LEAD}>
        <AuditLog log={log} path={managing(visit, "/audit")} />
      </ManageLayout>
    );
  },
});

export const siteAuditPage = page({
  path: "/admin/audit",
  guard: useCases.listSiteAudit,
  async show(visit) {
    const log = await visit.call(useCases.listSiteAudit, { limit: 50, ...visit.query });
    return (
      <Layout title="The site's audit log" lead={`${LEAD} Each task has its own, which its organizers read.`}>
        <AuditLog log={log} path="/admin/audit" />
      </Layout>
    );
  },
});
