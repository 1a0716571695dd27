import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { ActionButton, Card, Notice } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import type { TaskView, View } from "../views.ts";

type Readiness = Pick<View<"getReport">, "status" | "progress" | "failure">;

/** How long a page holds its answer back, so that a quick analysis needs no reload. */
export const PAGE_WAIT_SECONDS = 2;

/** In the place of an analysis that is being made, or has failed. `what` starts a sentence. */
export function Unready({ state, what, task }: { state: Readiness; what: string; task: TaskView }): VNode | null {
  const { request } = useVisit();
  const { status, progress, failure } = state;
  if (status === "ready") return null;
  if (status === "pending") {
    return (
      <Card>
        <p role="status">{what} is being made, and will appear here. It goes on if you leave.</p>
        <progress value={progress?.fraction} aria-label="Progress" />
        {progress && <p class="quiet">{progress.step}</p>}
      </Card>
    );
  }
  return (
    <Notice tone="danger" title={`${what} could not be made`}>
      <p>{failure ?? "The fault is the site's, not yours. The task's organizers can have it tried again."}</p>
      {task.you.organizer && (
        <ActionButton action={to.manage(task.slug, "/analysis/retry")} values={{ back: request.url }}>
          Try again
        </ActionButton>
      )}
    </Notice>
  );
}
