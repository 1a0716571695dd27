import type { ComponentChildren, VNode } from "preact";
import type { Tone } from "../framework/page.ts";
import type { PhaseView, RunView } from "../views.ts";

export function Badge({ tone, children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={tone ? `badge ${tone}` : "badge"}>{children}</span>;
}

const STAGES: Record<PhaseView["stage"], [string, Tone?]> = {
  upcoming: ["Not open yet"],
  open: ["Open", "success"],
  closed: ["Closed", "warning"],
  published: ["Results published", "info"],
  "gold-released": ["Gold released", "info"],
};

export function StageBadge({ stage }: { stage: PhaseView["stage"] }): VNode {
  const [words, tone] = STAGES[stage];
  return <Badge tone={tone}>{words}</Badge>;
}

const STATUSES: Record<RunView["status"], [string, Tone?]> = {
  queued: ["Being scored", "info"],
  accepted: ["Accepted", "success"],
  rejected: ["Rejected", "danger"],
  failed: ["Not scored yet", "warning"],
  withdrawn: ["Withdrawn"],
};

export function RunBadge({ status }: { status: RunView["status"] }): VNode {
  const [words, tone] = STATUSES[status];
  return <Badge tone={tone}>{words}</Badge>;
}

export function SeverityBadge({ severity }: { severity: "error" | "warning" }): VNode {
  return severity === "error" ? <Badge tone="danger">Error</Badge> : <Badge tone="warning">Warning</Badge>;
}
