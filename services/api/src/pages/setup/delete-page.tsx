import { invalid, useCases } from "@goldrun/platform";
import { Button, counted, Field, Form, Notice } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { managing, readTask } from "../manage/manage-layout.tsx";
import { SetupLayout } from "./setup-layout.tsx";

export const deleteTaskPage = page({
  path: "/tasks/:task/manage/setup/delete",
  guard: useCases.previewTaskDeletion,
  async show(visit) {
    const { whyNot, teams } = await visit.call(useCases.previewTaskDeletion, {});
    const task = await readTask(visit);
    return (
      <SetupLayout task={task} page="delete" title="Delete the task">
        {whyNot ? (
          <Notice tone="info" title="This task cannot be deleted">
            <p>{whyNot}</p>
          </Notice>
        ) : (
          <Form action={managing(visit, "/setup/delete")}>
            <Notice tone="warning" title="This cannot be undone">
              <p>
                Its set-up, gold, files and baselines go{teams > 0 && `, with ${counted(teams, "registered team")}`}.
                Anyone can then take its short name. The site's administrator keeps its audit log.
              </p>
            </Notice>
            <Field name="slug" label="The task's short name" hint={`Type ${task.slug} to confirm.`} />
            <Button look="danger">Delete it for good</Button>
          </Form>
        )}
      </SetupLayout>
    );
  },
});

export const deleteTaskForm = form({
  path: deleteTaskPage.path,
  guard: useCases.deleteTask,
  from: deleteTaskPage,
  async submit(visit) {
    // Whoever may not delete it is told that, whatever they typed.
    await visit.call(useCases.previewTaskDeletion, {});
    if (String(visit.fields.slug).trim() !== visit.params.task) throw invalid("slug", "That is not its short name.");
    const { title } = await visit.call(useCases.deleteTask, {});
    return redirect("/", `${title} is deleted.`);
  },
});
