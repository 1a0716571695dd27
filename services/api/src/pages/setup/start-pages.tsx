import { invalid, mayCreateTasks, Refusal, useCases } from "@goldrun/platform";
import { firstSubtaskName } from "@goldrun/platform/offline";
import { to } from "../addresses.ts";
import { Button, Confirm, Field, Form, Layout, LinkButton, Notice } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { ManageLayout, managing } from "../manage/manage-layout.tsx";
import { FileSlot } from "./file-slot.tsx";
import { editedScore, ScoreFields } from "./score-fields.tsx";
import { EditForm, readSetup } from "./setup-layout.tsx";
import { DOCUMENTS_SLOT, GOLD_SLOT, RegistrationChoice, TEXTS_SLOT } from "./shared-fields.tsx";
import { NAME_HINT, TaskEdit } from "./task-edit.ts";

export const newTaskPage = page({
  path: to.newTask,
  guard: useCases.getAccount,
  async show(visit) {
    await visit.call(useCases.getAccount, {});
    return (
      <Layout title="Start a task" lead="Only you can see it until you have set it up." narrow>
        {mayCreateTasks(visit.actor) ? (
          <Form action={to.newTask}>
            <Field
              name="slug"
              label="Short name"
              hint={`${NAME_HINT} It cannot be changed.`}
              placeholder="disease-mentions"
              maxLength={60}
            />
            <div class="row">
              <Button>Set it up with a form</Button>
              <Button look="plain" name="from" value="folder">
                Upload a task folder
              </Button>
            </div>
          </Form>
        ) : (
          <Notice>Ask the site's administrator to let you create tasks.</Notice>
        )}
      </Layout>
    );
  },
});

export const newTaskForm = form({
  path: to.newTask,
  guard: useCases.createTask,
  from: newTaskPage,
  async submit(visit) {
    const { slug } = await visit.call(useCases.createTask, visit.fields);
    return redirect(to.manage(slug, visit.typed.from === "folder" ? "/setup/folder" : "/start"));
  },
});

export const startPage = page({
  path: "/tasks/:task/manage/start",
  guard: useCases.getTaskSource,
  async show(visit) {
    const { source, task } = await readSetup(visit);
    if (!task.draft) return redirect(managing(visit));
    const folder = <LinkButton href={managing(visit, "/setup/folder")}>Upload a task folder instead</LinkButton>;
    const lead = "One sub-task in one blind phase. Dates, training data and more of each come afterwards.";
    return (
      <ManageLayout task={task} part="setup" title="Set the task up" lead={lead} actions={folder}>
        <EditForm source={source} action="/start" button="Check and create the task" upload>
          <Field name="title" label="Title" maxLength={200} />
          <ScoreFields />
          <FileSlot {...GOLD_SLOT} name="gold" label="Gold" files={{}} />
          <FileSlot {...TEXTS_SLOT} name="texts" files={{}} />
          <FileSlot {...DOCUMENTS_SLOT} name="documents" files={{}} />
          <RegistrationChoice value="approval" />
          <p class="hint">
            Anyone will then see the task's page, and can register. Teams get no texts until you open the phase.
          </p>
        </EditForm>
        <Confirm action={managing(visit, "/start/discard")} label="Discard this draft" confirm="Discard it">
          <p>You stop organizing it. If nobody else does, its short name is free again.</p>
        </Confirm>
      </ManageLayout>
    );
  },
});

export const discardDraftForm = form({
  path: `${startPage.path}/discard`,
  guard: useCases.getTaskSource,
  from: startPage,
  async submit(visit) {
    if (!(await readSetup(visit)).task.draft) return redirect(managing(visit));
    await visit.call(useCases.leaveTask);
    return redirect(to.newTask, "The draft is discarded.");
  },
});

export const startForm = form({
  path: startPage.path,
  guard: useCases.applyTask,
  from: startPage,
  severalFiles: true,
  async submit(visit) {
    const edit = await TaskEdit.begin(visit);
    if (Object.keys(edit.document.subtasks).length > 0)
      throw new Refusal(409, "changed-meanwhile", "This task has been set up already.");
    const way = edit.text("score") ?? "";
    if (!way) throw invalid("score", "Choose one.");
    const name = firstSubtaskName(way);
    const at = (...key: string[]): string[] => ["phases", "evaluation", ...key];
    const gold = edit.file("gold", at("gold"));
    if (!gold) throw invalid("gold", "Choose the gold's file.");
    const phase = {
      title: "Evaluation",
      texts: edit.file("texts", at("texts")),
      documents: edit.file("documents", at("documents")),
      gold: { [name]: gold },
    };
    Object.assign(edit.document, {
      title: edit.text("title", ["title"]),
      registration: edit.text("registration", ["registration"]),
      subtasks: { [name]: { score: editedScore(edit, ["subtasks", name, "score"]) } },
      phases: { evaluation: phase },
    });
    return edit.save("", "The task is set up, and teams can register.");
  },
});
