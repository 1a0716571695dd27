import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { withQuery } from "../addresses.ts";
import { counted, Empty, Layout, Pager, Time } from "../components/index.ts";
import { page } from "../framework/page.ts";
import { useVisit } from "../framework/visit.ts";
import type { View } from "../views.ts";
import { changeInWords } from "./change-wording.ts";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

type Log = View<"listAudit">;

const LINES_SHOWN = 2;
const LEAD = "Every action, newest first. Nobody can edit it through the site.";

/** `applyTask` is "Apply task". */
const inWords = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

/** `names` are the teams', by id. */
function linesOf(value: unknown, names: Map<unknown, string>, key = ""): string[] {
  if (key === "changes") return (value as View<"applyTask">["changes"]).map(changeInWords);
  if (value === null || key === "task" || key === "wait") return [];
  if (typeof value !== "object") return [`${key}: ${names.get(value) ?? value}`];
  return Object.entries(value).flatMap(([inner, part]) =>
    linesOf(part, names, Array.isArray(value) ? key : `${key} ${inner}`.trim()),
  );
}

function Details({ lines }: { lines: string[] }): VNode {
  const shown = lines.map((line) => <div>{line}</div>);
  return (
    <div class="hint">
      {shown.slice(0, LINES_SHOWN)}
      {lines.length > LINES_SHOWN && (
        <details>
          <summary>{counted(lines.length - LINES_SHOWN, "more line")}</summary>
          {shown.slice(LINES_SHOWN)}
        </details>
      )}
    </div>
  );
}

function AuditLog({
  log,
  path,
  teams = [],
}: {
  log: Log;
  path: string;
  teams?: { id: string; name: string }[];
}): VNode {
  const { action } = useVisit().query;
  const names = new Map<unknown, string>(teams.map(({ id, name }) => [id, name]));
  const entries = log.entries.map((entry) => (
    <li>
      <div class="row spread">
        <span>
          <a href={withQuery(path, { action: entry.action })} title="Show only this action">
            {inWords(entry.action)}
          </a>{" "}
          by {entry.actor}
        </span>
        <span class="quiet">
          <Time at={entry.at} seconds />
        </span>
      </div>
      <Details lines={linesOf(entry.details, names)} />
    </li>
  ));
  return (
    <>
      {action && (
        <p>
          Only “{inWords(action)}”. <a href={path}>All actions</a>
        </p>
      )}
      {entries.length > 0 ? <ul class="entries">{entries}</ul> : <Empty title="There is no entry" />}
      <Pager path={path} next={log.nextCursor} more="Older entries" />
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
        <AuditLog log={log} path={managing(visit, "/audit")} teams={(await visit.call(useCases.listTeams, {})).teams} />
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
