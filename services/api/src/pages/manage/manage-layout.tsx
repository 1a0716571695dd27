import { useCases } from "@goldrun/platform";
import type { ComponentProps, VNode } from "preact";
import { to } from "../addresses.ts";
import { Tabs, TaskLayout } from "../components/index.ts";
import type { Visit } from "../framework/visit.ts";
import type { TaskView } from "../views.ts";

const PARTS = {
  "": "Dashboard",
  phases: "Phases",
  teams: "Teams",
  runs: "Runs",
  correction: "Correction",
  announcements: "Announcements",
  setup: "Set-up",
  analysis: "Analysis",
  exports: "Exports",
  audit: "Audit log",
};

type Props = Omit<ComponentProps<typeof TaskLayout>, "task" | "section"> & { task: TaskView; part: keyof typeof PARTS };

/** An organizer's page. A draft has nothing to manage yet, so it has no tabs. */
export function ManageLayout({ task, part, above, ...props }: Props): VNode {
  const tabs = Object.entries(PARTS).map(([name, label]) => ({
    label,
    href: to.manage(task.slug, name && `/${name}`),
    current: name === part,
  }));
  const navigation = !task.draft && (
    <>
      <Tabs label="Manage" tabs={tabs} />
      {above}
    </>
  );
  return <TaskLayout {...props} task={task} section="manage" above={navigation} />;
}

/** The address of a page of the task that this visit is in. */
export const managing = (visit: Visit, rest = ""): string => to.manage(visit.params.task ?? "", rest);

export const readTask = (visit: Visit): Promise<TaskView> => visit.call(useCases.getTask, {});
