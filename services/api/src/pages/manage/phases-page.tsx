import { momentNames, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { Badge, Card, counted, Deadline, Empty, Facts, LinkButton, StatusBadge, Time } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { writtenMoment } from "../setup/moment-field.tsx";
import { subtaskTitle } from "../tasks/boards.ts";
import { rulesOf } from "../tasks/schedule.tsx";
import type { PhaseView, TaskView } from "../views.ts";
import { Extensions } from "./extensions.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";
import { NextAction, type Outlook } from "./next-action.tsx";
import { hasPassed, MOMENTS } from "./phase-wording.ts";

function PhaseCard({ task, phase, outlook }: { task: TaskView; phase: PhaseView; outlook?: Outlook }): VNode {
  const schedule = momentNames.map((name): [string, VNode] => {
    const at = phase[name];
    if (!at) return [MOMENTS[name].label, <span class="quiet">When you say so</span>];
    return hasPassed(phase, name)
      ? [MOMENTS[name].past, <Time at={at} />]
      : [MOMENTS[name].label, <Deadline at={at} />];
  });
  const boards = phase.boards.map(({ subtask }, index) => (
    <>
      {index > 0 && ", "}
      <a href={to.leaderboard({ task: task.slug, subtask, phase: phase.name })}>{subtaskTitle(task, subtask)}</a>
    </>
  ));
  const badges = (
    <>
      {!phase.official && <Badge>Unofficial</Badge>}
      <StatusBadge of={phase.stage} />
    </>
  );
  return (
    <Card title={phase.title} actions={badges}>
      <Facts facts={[...schedule, ["Rules", rulesOf(phase)], ["Leaderboards", boards]]} />
      <div class="row">
        <NextAction task={task} outlook={outlook} />
        <LinkButton href={to.manage(task.slug, `/phases/${phase.name}`)}>Edit dates, rules and gold</LinkButton>
      </div>
    </Card>
  );
}

export const phasesPage = page({
  path: "/tasks/:task/manage/phases",
  guard: useCases.getOverview,
  async show(visit) {
    const overview = await visit.call(useCases.getOverview, {});
    const task = await readTask(visit);
    const add = <LinkButton href={managing(visit, "/new-phase")}>Add a phase</LinkButton>;
    return (
      <ManageLayout task={task} part="phases" title="Phases" actions={add}>
        {task.phases.length === 0 && (
          <Empty title="There is no phase yet">A phase is a period in which sub-tasks take runs.</Empty>
        )}
        {task.phases.map((phase) => (
          <PhaseCard task={task} phase={phase} outlook={overview.phases.find(({ name }) => name === phase.name)} />
        ))}
        <Extensions task={task} overview={overview} />
      </ManageLayout>
    );
  },
});

export const extensionForm = form({
  path: "/tasks/:task/manage/extensions",
  guard: useCases.extendDeadline,
  from: phasesPage,
  async submit(visit) {
    const closes = writtenMoment((field) => String(visit.typed[field] ?? "").trim(), "closes");
    const { madeOnTime } = await visit.call(useCases.extendDeadline, { ...visit.fields, closes });
    const promoted = madeOnTime > 0 ? ` ${counted(madeOnTime, "late run is", "late runs are")} now on-time.` : "";
    return redirect(managing(visit, "/phases"), `The extension is given.${promoted}`);
  },
});

export const extensionEndForm = form({
  path: "/tasks/:task/manage/extensions/end",
  guard: useCases.extendDeadline,
  from: phasesPage,
  async submit(visit) {
    await visit.call(useCases.extendDeadline, { ...visit.fields, closes: "now" });
    return redirect(managing(visit, "/phases"), "The extension has ended.");
  },
});
