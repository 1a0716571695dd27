import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { ActionButton, Badge, Confirm, LinkButton } from "../components/index.ts";
import type { PhaseView, RunView } from "../views.ts";

export function TimingBadges({ run }: { run: RunView }): VNode {
  return (
    <>
      {run.timing !== "on-time" && <Badge tone="warning">{run.timing === "late" ? "Late" : "After gold"}</Badge>}
      {run.chosen && run.status === "accepted" && <Badge tone="info">Chosen</Badge>}
    </>
  );
}

/** What a team can still do with a run. The use cases have the last word. */
export function RunActions({ run, phase, small }: { run: RunView; phase: PhaseView; small?: boolean }): VNode {
  const isUnpublished = phase.stage === "open" || phase.stage === "closed";
  const isRanked = run.status === "accepted" && (run.timing === "on-time" || !phase.official);
  return (
    <>
      {phase.counts === "chosen" && isUnpublished && isRanked && !run.chosen && (
        <ActionButton action={to.run(run.id, "/choose")} small={small}>
          Choose for ranking
        </ActionButton>
      )}
      {run.withdrawable && run.slot === "runs" && (
        <LinkButton href={to.upload(run, { replace: run.id })} small={small}>
          Replace
        </LinkButton>
      )}
      {run.withdrawable && (
        <Confirm action={to.run(run.id, "/withdraw")} label="Withdraw" confirm="Withdraw this run" small={small}>
          <p>
            {run.name} will not be ranked, and its slot comes back. Its file is kept, and you can upload it again while
            there is time.
          </p>
        </Confirm>
      )}
    </>
  );
}
