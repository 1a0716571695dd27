import type { ComponentChildren, VNode } from "preact";
import { to } from "../addresses.ts";
import { useVisit } from "../framework/visit.ts";
import { type HeadedTask, SiteHeader, TaskHeader, type TaskSection } from "./headers.tsx";
import { Messages } from "./messages.tsx";
import { PauseNotice } from "./pause-notice.tsx";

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

/** A page within a task. `task` is what `getTask` answers. */
export function TaskLayout({
  task,
  section,
  ...props
}: LayoutProps & { task: HeadedTask; section?: TaskSection }): VNode {
  return <Frame {...props} site={task.title} taskHeader={<TaskHeader task={task} section={section} />} />;
}
