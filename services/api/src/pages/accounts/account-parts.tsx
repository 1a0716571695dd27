import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { to } from "../addresses.ts";
import { Code, Layout, type PageTable, Tabs, Time } from "../components/index.ts";

export function AccountLayout({ at, ...props }: ComponentProps<typeof Layout> & { at: string }): VNode {
  const tabs = [
    { label: "Account", href: to.account },
    { label: "API tokens", href: to.tokens },
  ].map((tab) => ({ ...tab, current: tab.href === at }));
  return <Layout {...props} above={<Tabs label="Your account" tabs={tabs} />} />;
}

type Cell = PageTable["rows"][number]["cells"][number];

export const timeCell = (at: Date | null, otherwise = "Never"): Cell =>
  at ? { value: at.toISOString(), element: <Time at={at} /> } : otherwise;

export const elementCell = (element: ComponentChildren): Cell => ({ value: "", element });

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
