import type { ComponentChildren, VNode } from "preact";
import type { Tone } from "../framework/page.ts";

interface Titled {
  title?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({
  tone = "info",
  title,
  children,
  role,
}: Titled & { tone?: Tone; role?: "alert" | "status" }): VNode {
  return (
    <div class={`notice ${tone}`} role={role}>
      {title && <strong class="notice-title">{title}</strong>}
      {children}
    </div>
  );
}

/** Says why there is nothing here, and what would change that. */
export function Empty({ title, children }: Titled): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}

type Headed = Titled & { id?: string; actions?: ComponentChildren };

/** A part of a page under an `h2`, with `actions` beside it. */
export function Section({ title, id, actions, children }: Headed): VNode {
  return (
    <section class="section" id={id}>
      <div class="heading">
        <h2>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Its title is an `h2`. Within a `Section`, say `level={3}`. */
export function Card({ title, id, actions, level = 2, children }: Headed & { level?: 2 | 3 }): VNode {
  const Heading = `h${level}` as const;
  return (
    <div class="card" id={id}>
      {title && (
        <div class="heading">
          <Heading>{title}</Heading>
          {actions && <div class="row">{actions}</div>}
        </div>
      )}
      {children}
    </div>
  );
}

/** Names and their values. One whose value is null, undefined or false is left out. */
export function Facts({ facts }: { facts: [name: string, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A few large numbers, of which the first stands out. */
export function Figures({ figures }: { figures: [name: string, value: string | number][] }): VNode {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export interface Tab {
  label: ComponentChildren;
  href: string;
  current?: boolean;
}

/** Links to the views of one thing. `label` names them for screen readers, and must be unique on the page. */
export function Tabs({ label, tabs, look = "pills" }: { label: string; tabs: Tab[]; look?: "pills" | "tabs" }): VNode {
  return (
    <nav class={look} aria-label={label}>
      {tabs.map((tab) => (
        <a href={tab.href} aria-current={tab.current ? "page" : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

/** Text to be copied exactly, such as a command or a token. The script adds a button for that. */
export function Code({ children }: { children: string }): VNode {
  return (
    <div class="code" data-copy>
      <pre>
        <code>{children}</code>
      </pre>
    </div>
  );
}

/** Tells a screen reader which row a button is for. */
export const Unseen = ({ children }: { children: string }): VNode => <span class="visually-hidden"> {children}</span>;

/** A link to pass on. On a site with no public address it is a path, which the script completes. */
export function LinkToCopy({ link }: { link: string }): VNode {
  return (
    <div data-link>
      <Code>{link}</Code>
      {link.startsWith("/") && (
        <noscript>
          <p class="quiet">
            Put this site's address in front of it, or copy the address of <a href={link}>this link</a>.
          </p>
        </noscript>
      )}
    </div>
  );
}
