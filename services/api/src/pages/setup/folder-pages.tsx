import { useCases } from "@goldrun/platform";
import { isError } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  Button,
  Card,
  counted,
  FileField,
  Form,
  LinkButton,
  Notice,
  type PageTable,
  Section,
  TableView,
} from "../components/index.ts";
import { form, type Outcome, page } from "../framework/page.ts";
import { useVisit, type Visit } from "../framework/visit.ts";
import { managing, readTask } from "../manage/manage-layout.tsx";
import type { TaskView, View } from "../views.ts";
import { applyFolder, type Located } from "./apply-folder.ts";
import { Findings } from "./findings.tsx";
import { readSetup, SetupLayout } from "./setup-layout.tsx";
import { afterApplying } from "./task-edit.ts";

function FolderForm(): VNode {
  return (
    <Form action={managing(useVisit(), "/setup/folder")} upload>
      <div class="field" data-folder-picker hidden>
        <label for="folder">The folder</label>
        <input type="file" id="folder" />
        <p class="hint" role="status">
          Or give a zip of it below.
        </p>
      </div>
      <FileField
        label="A zip of the folder"
        hint="It holds task.yaml and every file that task.yaml names."
        accept=".zip"
      />
      <Button>Check it</Button>
    </Form>
  );
}

export const folderPage = page({
  path: "/tasks/:task/manage/setup/folder",
  guard: useCases.getTaskSource,
  async show(visit) {
    const { task } = await readSetup(visit);
    const other = task.draft ? (
      <LinkButton href={managing(visit, "/start")}>Use a form instead</LinkButton>
    ) : (
      <LinkButton href={to.download(`/tasks/${task.slug}/exports/task.zip`)}>Download the task as a folder</LinkButton>
    );
    const lead = "The task becomes what the folder's task.yaml says. You see what would change before anything does.";
    return (
      <SetupLayout task={task} page="folder" title="Upload a task folder" lead={lead} actions={other}>
        <FolderForm />
      </SetupLayout>
    );
  },
});

function refusedFolder(visit: Visit, task: TaskView, findings: Located[]): Outcome {
  visit.reply.code(422);
  return (
    <SetupLayout task={task} page="folder" title="Upload a task folder">
      <Notice
        tone="danger"
        role="alert"
        title={`The folder has ${counted(findings.filter(isError).length, "error")}, so nothing was changed`}
      >
        <Findings findings={findings} />
      </Notice>
      <FolderForm />
    </SetupLayout>
  );
}

function changesTable({ changes }: View<"applyTask">, draft: boolean): PageTable {
  return {
    caption: "What would change",
    columns: [{ header: "Key", namesRow: true }, ...(draft ? [] : [{ header: "Now" }]), { header: "In the folder" }],
    rows: changes.map(({ key, before, after }) => ({ cells: [key, ...(draft ? [] : [before]), after] })),
    empty: "Nothing: the task is already what the folder says.",
  };
}

export const folderForm = form({
  path: folderPage.path,
  guard: useCases.applyTask,
  from: folderPage,
  async submit(visit) {
    const { sha256, name } = await visit.call(useCases.uploadTaskFile, {});
    const { source, task } = await readSetup(visit);
    const { applied, findings, slug, passed } = await applyFolder(
      visit,
      { sha256, name },
      { dryRun: true, basedOn: source.version },
    );
    if (!applied) return refusedFolder(visit, task, findings);
    return (
      <SetupLayout task={task} page="folder" title="The folder passes its checks" lead="Nothing has changed yet.">
        {slug !== task.slug && (
          <Notice tone="warning" title={`This folder is of the task "${slug}"`}>
            <p>It will be applied to "{task.slug}", which keeps its name.</p>
          </Notice>
        )}
        {passed.length > 0 && (
          <Notice tone="danger" title="Some of its times have passed, and will take effect at once">
            <p>
              {passed.join(", ")}. Opening gives admitted teams the texts, publishing shows anyone the scores, and
              releasing gives admitted teams the gold. None of these can be undone.
            </p>
          </Notice>
        )}
        {applied.staged.length > 0 && (
          <Notice>
            The runs on {applied.staged.join(", ")} will be scored again, as a correction for you to apply.
          </Notice>
        )}
        {findings.length > 0 && (
          <Card title={counted(findings.length, "warning")}>
            <Findings findings={findings} />
          </Card>
        )}
        <Section title="What would change">
          <TableView table={changesTable(applied, task.draft)} hideCaption />
        </Section>
        <Form action={managing(visit, "/setup/folder/apply")} values={{ sha256, name, basedOn: source.version }}>
          {task.draft && <p>Anyone will then see the task's page, and can register.</p>}
          <div class="row">
            {applied.changes.length > 0 && <Button>{task.draft ? "Create the task" : "Apply these changes"}</Button>}
            <LinkButton href={managing(visit, "/setup/folder")}>Back</LinkButton>
          </div>
        </Form>
      </SetupLayout>
    );
  },
});

export const folderApplyForm = form({
  path: `${folderPage.path}/apply`,
  guard: useCases.applyTask,
  from: folderPage,
  async submit(visit) {
    const { applied, findings } = await applyFolder(visit, visit.typed, { basedOn: visit.typed.basedOn });
    return applied
      ? afterApplying(visit, applied, "", "The folder was applied.")
      : refusedFolder(visit, await readTask(visit), findings);
  },
});
