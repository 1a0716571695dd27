import type { ComponentChildren, VNode } from "preact";
import { Card, Markdown, Time } from "../components/index.ts";
import type { View } from "../views.ts";

type Props = View<"listAnnouncements">["announcements"][number] & { children?: ComponentChildren };

export function Announcement({ title, text, postedAt, children }: Props): VNode {
  const posted = (
    <span class="quiet">
      <Time at={postedAt} />
    </span>
  );
  return (
    <Card level={3} title={title} actions={posted}>
      <Markdown text={text} top={4} />
      {children}
    </Card>
  );
}
