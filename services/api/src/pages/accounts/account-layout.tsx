import type { ComponentProps, VNode } from "preact";
import { to } from "../addresses.ts";
import { Layout, Tabs } from "../components/index.ts";

export function AccountLayout({ at, ...props }: ComponentProps<typeof Layout> & { at: string }): VNode {
  const tabs = [
    { label: "Account", href: to.account },
    { label: "API tokens", href: to.tokens },
  ].map((tab) => ({ ...tab, current: tab.href === at }));
  return <Layout {...props} above={<Tabs label="Your account" tabs={tabs} />} />;
}
