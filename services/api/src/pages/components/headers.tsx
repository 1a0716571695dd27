import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { useVisit } from "../framework/visit.ts";
import type { TaskView } from "../views.ts";
import { Badge } from "./badges.tsx";
import { Tabs } from "./blocks.tsx";
import { Form } from "./forms.tsx";

export function SiteHeader(): VNode {
  const { actor, request, query } = useVisit();
  const entering = /^\/(sign-in|sign-up|forgot-password|confirm|reset|set-up)\b/.test(request.routeOptions.url ?? "");
  const next = entering || request.method === "POST" ? query.next : request.url;
  return (
    <div class="site-header">
      <div class="page">
        <a class="brand" href="/">
          <img src={request.server.assets["icon.svg"]} alt="" width={22} height={22} />
          goldrun
        </a>
        <nav aria-label="Site">
          {actor ? (
            <>
              {actor.administrator && <a href={to.administration}>Administration</a>}
              <a href={to.account} class="account-name" title="Your account">
                {actor.name}
              </a>
              <Form action={to.signOut} class="inline">
                <button type="submit">Sign out</button>
              </Form>
            </>
          ) : (
            <>
              <a href={to.signIn(next)}>Sign in</a>
              <a href={to.signUp(next)}>Sign up</a>
            </>
          )}
        </nav>
      </div>
    </div>
  );
}

export type TaskSection = "overview" | "data" | "runs" | "leaderboards" | "team" | "manage";
export type HeadedTask = Pick<TaskView, "slug" | "title" | "draft" | "you">;

export function TaskHeader({ task, section }: { task: HeadedTask; section?: TaskSection }): VNode {
  const { slug, title, draft, you } = task;
  const entries: [TaskSection, string, string, boolean][] = [
    ["overview", "Overview", to.task(slug), true],
    ["data", "Data", to.data(slug), true],
    ["runs", "Runs", to.runs(slug), you.team?.status === "admitted"],
    ["leaderboards", "Leaderboards", to.leaderboards(slug), true],
    ["team", "Team", to.team(slug), you.team !== null],
    ["manage", "Manage", to.manage(slug), you.organizer],
  ];
  const tabs = entries.flatMap(([name, label, href, shown]) =>
    shown ? { label, href, current: name === section } : [],
  );
  return (
    <div class="task-header">
      <div class="page">
        <p class="task-title">
          {section === "overview" ? (
            <a href="/" class="quiet">
              ← All tasks
            </a>
          ) : (
            <a href={to.task(slug)}>{title}</a>
          )}{" "}
          {draft && <Badge tone="warning">Draft</Badge>}
        </p>
        <Tabs label="Task" tabs={tabs} look="tabs" />
      </div>
    </div>
  );
}
