import type { ComponentChildren, VNode } from "preact";
import { to } from "../addresses.ts";
import { useVisit } from "../framework/visit.ts";
import type { TaskView } from "../views.ts";
import { Badge } from "./badges.tsx";
import { Notice, Tabs } from "./blocks.tsx";
import { Form } from "./forms.tsx";
import { PauseNotice } from "./pause-notice.tsx";
import { Worded } from "./worded.tsx";

interface LayoutProps {
  /** The page's `h1`. */
  title: string;
  /** A line under it. */
  lead?: ComponentChildren;
  /** Buttons and badges beside it. */
  actions?: ComponentChildren;
  /** Above it: `Tabs` of a group of pages, or a link back. */
  above?: ComponentChildren;
  /** For a page that is one short form. */
  narrow?: boolean;
  /** Something is being worked out: the page loads itself again until this is false. */
  waiting?: boolean;
  children?: ComponentChildren;
}

function SiteHeader(): VNode {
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

function Messages(): VNode {
  const visit = useVisit();
  const { refused } = visit;
  const message = visit.takeMessage();
  const elsewhere = refused?.errors.filter(({ field }) => !refused.placed.has(field)) ?? [];
  return (
    <>
      {message && (
        <Notice tone={message.tone} role="status">
          {message.text}
        </Notice>
      )}
      {refused && (
        <Notice tone="danger" role="alert">
          {refused.errors.length === 0 && (
            <p>
              <Worded text={refused.message} />
            </p>
          )}
          {refused.placed.size > 0 && (
            <p>That did not go through. See the marked {refused.placed.size > 1 ? "fields" : "field"}.</p>
          )}
          {elsewhere.map(({ field, message }) => (
            <p>
              {field}: <Worded text={message} />
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}

function Frame(props: LayoutProps & { site: string; taskHeader?: VNode }): VNode {
  const { title, lead, actions, above, narrow, waiting, site, taskHeader, children } = props;
  const { request, refused } = useVisit();
  const { assets } = request.server;
  const reloads = waiting && request.method !== "POST";
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${refused ? "Error: " : ""}${title} · ${site}`}</title>
        <link rel="icon" href={assets["icon.svg"]} />
        <link rel="stylesheet" href={assets["site.css"]} />
        <script type="module" src={assets["site.js"]} />
        {reloads && (
          <noscript>
            <meta http-equiv="refresh" content="3" />
          </noscript>
        )}
      </head>
      <body>
        <header>
          <a class="skip" href="#main">
            Skip to the content
          </a>
          <SiteHeader />
          {taskHeader}
        </header>
        <main id="main" class={narrow ? "page narrow" : "page"} tabIndex={-1} data-waiting={reloads ? "" : undefined}>
          {above}
          <div class="heading page-heading">
            <div>
              <h1>{title}</h1>
              {lead && <p class="lead">{lead}</p>}
            </div>
            {actions && <div class="row">{actions}</div>}
          </div>
          <PauseNotice />
          <Messages />
          {children}
        </main>
        <footer class="page">
          <a href="/">All tasks</a>
          <a href={to.api}>API</a>
        </footer>
      </body>
    </html>
  );
}

export const Layout = (props: LayoutProps): VNode => <Frame {...props} site="goldrun" />;

type TaskSection = "overview" | "data" | "runs" | "leaderboards" | "team" | "manage";
type HeadedTask = Pick<TaskView, "slug" | "title" | "draft" | "you">;

function TaskHeader({ task, section }: { task: HeadedTask; section?: TaskSection }): VNode {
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

/** A page within a task. `task` is what `getTask` answers. */
export function TaskLayout({
  task,
  section,
  ...props
}: LayoutProps & { task: HeadedTask; section?: TaskSection }): VNode {
  return <Frame {...props} site={task.title} taskHeader={<TaskHeader task={task} section={section} />} />;
}
