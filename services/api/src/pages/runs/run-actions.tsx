import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { ActionButton, Badge, Confirm, LinkButton } from "../components/index.ts";
import type { RunView } from "../views.ts";
import type { NextUpload } from "./team-runs.ts";

export function TimingBadges({ run }: { run: RunView }): VNode {
  return (
    <>
      {run.timing !== "on-time" && <Badge tone="warning">{run.timing === "late" ? "Late" : "After gold"}</Badge>}
      {run.chosen && run.status === "accepted" && <Badge tone="info">Chosen</Badge>}
    </>
  );
}

/** What a team can still do with a run. */
export function RunActions({ run, next, small }: { run: RunView; next: NextUpload; small?: boolean }): VNode {
  return (
    <>
      {run.choosable && !run.chosen && (
        <ActionButton action={to.run(run.id, "/choose")} small={small}>
          Choose for ranking
        </ActionButton>
      )}
      {next.mayReplace.includes(run.id) && (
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
