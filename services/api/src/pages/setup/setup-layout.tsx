import { useCases } from "@goldrun/platform";
import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { to } from "../addresses.ts";
import { useRefusedForm } from "../components/forms.tsx";
import { Button, Form, Tabs } from "../components/index.ts";
import { useVisit, type Visit } from "../framework/visit.ts";
import { ManageLayout, managing, readTask } from "../manage/manage-layout.tsx";
import type { TaskView, View } from "../views.ts";

export type Source = View<"getTaskSource">;

/** What a page with a form of the task's document shows. */
export async function readSetup(visit: Visit): Promise<{ source: Source; task: TaskView }> {
  return { source: await visit.call(useCases.getTaskSource, {}), task: await readTask(visit) };
}

const PAGES = {
  "": "Description",
  registration: "Registration",
  subtasks: "Sub-tasks",
  files: "Files",
  folder: "Folder",
  delete: "Delete",
};

export function SetupLayout({
  page,
  ...props
}: Omit<ComponentProps<typeof ManageLayout>, "part"> & { page: keyof typeof PAGES }): VNode {
  const tabs = Object.entries(PAGES).map(([name, label]) => ({
    label,
    href: to.manage(props.task.slug, `/setup${name && `/${name}`}`),
    current: name === page,
  }));
  return <ManageLayout {...props} part="setup" above={<Tabs label="Set-up" tabs={tabs} look="tabs" />} />;
}

interface EditFormProps {
  source: Source;
  /** Under `/manage`. */
  action: string;
  /** It has a `FileSlot`. */
  upload?: boolean;
  button?: string;
  children: ComponentChildren;
}

/** A form that a `TaskEdit` reads. */
export function EditForm({ source, action, upload, button = "Save", children }: EditFormProps): VNode {
  return (
    <Form action={managing(useVisit(), action)} values={{ basedOn: source.version }} upload={upload}>
      {children}
      <Button>{button}</Button>
    </Form>
  );
}

/** Fields that few need. In a refused form they unfold if one of them is filled in or at fault. */
export function MoreFields({
  title,
  open,
  children,
}: {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}): VNode {
  const sent = useRefusedForm();
  const names = [children]
    .flat(Number.POSITIVE_INFINITY as 1)
    .map((child) => (child as VNode<{ name?: string }>)?.props?.name);
  const inUse = names.some(
    (name) => name && (sent?.typed[name] || sent?.refused?.errors.some(({ field }) => field === name)),
  );
  return (
    <details open={open || inUse}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}
