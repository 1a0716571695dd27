import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { Badge, Deadline, Empty, Notice, Section } from "../components/index.ts";
import { page, redirect } from "../framework/page.ts";
import { Warnings } from "../setup/findings.tsx";
import { phaseTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { needsAttention } from "./attention.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";
import { NextAction } from "./next-action.tsx";
import { MOMENTS } from "./phase-wording.ts";
import { TeamProgress } from "./team-progress.tsx";

type Overview = View<"getOverview">;
function ComingUp({ task, overview: { comingUp, phases } }: { task: TaskView; overview: Overview }): VNode {
  if (comingUp.length === 0) return <Empty title="Nothing is left on the schedule" />;
  const events = comingUp.map(({ what, phase, subject, at }) => {
    const moment = what === "extensionEnds" || what === "fileReleased" ? undefined : MOMENTS[what];
    const words =
      moment?.label ?? (what === "fileReleased" ? `${subject} is released` : `The extension of ${subject} ends`);
    const outlook = phases.find(({ name, next }) => name === phase && next === what);
    return (
      <li class="row spread">
        <div>
          <strong>{words}</strong> {phase && <Badge>{phaseTitle(task, phase)}</Badge>}
          <div>{at ? <Deadline at={at} /> : <span class="quiet">When you say so</span>}</div>
        </div>
        <NextAction task={task} outlook={outlook} small />
      </li>
    );
  });
  return <ul class="entries">{events}</ul>;
}

export const organizerOverviewPage = page({
  path: "/tasks/:task/manage",
  guard: useCases.getOverview,
  async show(visit) {
    const overview = await visit.call(useCases.getOverview);
    const task = await readTask(visit);
    if (task.draft) return redirect(managing(visit, "/start"));
    const { findings, ready } = await visit.call(useCases.getTaskFindings, { atOnce: true });
    const notices = needsAttention(task, overview, visit.now);
    return (
      <ManageLayout task={task} part="" title="Dashboard">
        {notices}
        <Warnings findings={findings} />
        {!ready && (
          <Notice>
            The task's files have to be read again before <a href={managing(visit, "/setup")}>its warnings</a> are
            known.
          </Notice>
        )}
        {ready && notices.length + findings.length === 0 && (
          <Notice tone="success">Nothing needs your attention.</Notice>
        )}
        <Section title="What happens next">
          <ComingUp task={task} overview={overview} />
        </Section>
        <TeamProgress task={task} teams={overview.teams} />
      </ManageLayout>
    );
  },
});
