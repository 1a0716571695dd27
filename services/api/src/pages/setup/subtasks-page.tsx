import { useCases } from "@goldrun/platform";
import { LinkButton, type PageTable, TableView } from "../components/index.ts";
import { page } from "../framework/page.ts";
import { managing } from "../manage/manage-layout.tsx";
import { readSetup, SetupLayout } from "./setup-layout.tsx";

export const subtasksPage = page({
  path: "/tasks/:task/manage/setup/subtasks",
  guard: useCases.getTaskSource,
  async show(visit) {
    const { task } = await readSetup(visit);
    const table: PageTable = {
      caption: "Sub-tasks",
      columns: [
        { header: "Sub-task", namesRow: true },
        { header: "Scored as" },
        { header: "Baselines" },
        { header: "Phases" },
      ],
      rows: task.subtasks.map(({ name, title, score, format, baselines }) => ({
        cells: [
          { value: title, href: managing(visit, `/setup/subtasks/${name}`) },
          typeof score === "string" ? score : `${format?.kind}, by ${format?.primary}`,
          baselines.join(", ") || null,
          task.phases
            .flatMap((phase) => (phase.boards.some(({ subtask }) => subtask === name) ? phase.title : []))
            .join(", ") || {
            value: "None yet: give it gold in a phase",
            href: managing(visit, "/phases"),
          },
        ],
      })),
      empty: "There is no sub-task yet.",
    };
    const add = <LinkButton href={managing(visit, "/setup/new-subtask")}>Add a sub-task</LinkButton>;
    return (
      <SetupLayout
        task={task}
        page="subtasks"
        title="Sub-tasks"
        lead="Each is one thing that is scored, in one way."
        actions={add}
      >
        <TableView table={table} hideCaption />
      </SetupLayout>
    );
  },
});
