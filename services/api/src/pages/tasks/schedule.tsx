import type { VNode } from "preact";
import { Card, counted, Deadline, Facts, StatusBadge, Time } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import type { PhaseView } from "../views.ts";

const SCORES = {
  blind: "Scores are hidden until the results are published.",
  own: "A team sees its own scores at once.",
  live: "Scores are public as runs arrive.",
};

export const COUNTS = {
  best: "its best run",
  last: "its last run",
  chosen: "the run that it chooses, or else its last",
};

/** A phase's rules, in a few sentences. */
export function rulesOf({ runs, runsPerDay, lateRuns, scores, counts, official }: PhaseView): string {
  const slots = runs === "unlimited" ? "Any number of runs" : `Up to ${counted(runs, "run")}`;
  return [
    `${slots} for each sub-task${runsPerDay ? `, and at most ${runsPerDay} in any 24 hours` : ""}.`,
    lateRuns > 0 && `After closing, ${counted(lateRuns, "late run")}.`,
    SCORES[scores],
    `A team is ranked by ${COUNTS[counts]}.`,
    !official && "This phase is unofficial.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function PhaseCard({ phase }: { phase: PhaseView }): VNode {
  const { now } = useVisit();
  const moment = (
    ahead: string,
    past: string,
    at: Date | null,
    unset?: string,
  ): [string, VNode | string | undefined] => {
    if (!at) return [ahead, unset];
    return at > now ? [ahead, <Deadline at={at} />] : [past, <Time at={at} />];
  };
  return (
    <Card level={3} title={phase.title} actions={<StatusBadge of={phase.stage} />}>
      <Facts
        facts={[
          moment("Opens", "Opened", phase.opens, "To be announced"),
          moment("Closes", "Closed", phase.closes, "No date is set"),
          moment("Extended for your team until", "Closed for your team", phase.extendedUntil),
          moment("Results", "Results", phase.publishes),
          moment("Gold", "Gold", phase.releasesGold),
        ]}
      />
      <p class="quiet">{rulesOf(phase)}</p>
    </Card>
  );
}
