import type { ComponentChildren, VNode } from "preact";
import type { Tone } from "../framework/page.ts";
import type { PhaseView, RunView, View } from "../views.ts";

export function Badge({ tone, children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={tone ? `badge ${tone}` : "badge"}>{children}</span>;
}

type TeamStatus = View<"getOwnTeam">["status"];
type Severity = "error" | "warning";

const BADGES: Record<PhaseView["stage"] | RunView["status"] | TeamStatus | Severity, [string, Tone?]> = {
  upcoming: ["Not open yet"],
  held: ["Waiting for earlier gold", "warning"],
  open: ["Open", "success"],
  closed: ["Closed", "warning"],
  published: ["Results published", "info"],
  "gold-released": ["Gold released", "info"],

  queued: ["Being scored", "info"],
  accepted: ["Accepted", "success"],
  rejected: ["Rejected", "danger"],
  failed: ["Not scored yet", "warning"],
  withdrawn: ["Withdrawn"],

  waiting: ["Waiting for approval", "warning"],
  admitted: ["Admitted", "success"],
  removed: ["Removed", "danger"],
  disqualified: ["Disqualified", "danger"],

  error: ["Error", "danger"],
  warning: ["Warning", "warning"],
};

/** A phase's stage, a run's or a team's status, or a problem's severity. */
export function StatusBadge({ of }: { of: keyof typeof BADGES }): VNode {
  const [words, tone] = BADGES[of];
  return <Badge tone={tone}>{words}</Badge>;
}
