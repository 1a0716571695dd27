import { useCases } from "@goldrun/platform";
import { extraFiles, type KeyPath, namedFiles } from "@goldrun/platform/offline";
import { to } from "../addresses.ts";
import { type PageTable, Section, TableView } from "../components/index.ts";
import { form, page } from "../framework/page.ts";
import { FileSlot, fileLabel } from "./file-slot.tsx";
import { editedMoment, MOMENT_HINT, MomentField, ZoneList } from "./moment-field.tsx";
import { ReplaceFile, replaceFile } from "./replace-file.tsx";
import { EditForm, readSetup, SetupLayout, type Source } from "./setup-layout.tsx";
import { TaskEdit } from "./task-edit.ts";

const USES: Record<string, string> = {
  description: "Description",
  agreement: "Data agreement",
  files: "Download",
  train: "Training data",
  trainTexts: "Training texts",
  codes: "Gazetteer",
  geonames: "GeoNames extract",
  gold: "Gold",
  texts: "Test texts",
  documents: "Scored texts",
};

/** `phases.test.gold.ner` is "Gold of test/ner". */
function purposeOf([top = "", owner, key = "", subtask]: KeyPath): string | undefined {
  if (top !== "phases" && top !== "subtasks") return USES[top];
  return `${USES[key]} of ${owner}${top === "phases" && subtask ? `/${subtask}` : ""}`;
}

function filesTable({ document, files }: Source): PageTable {
  const named = namedFiles(document);
  return {
    caption: "Every file of the task",
    columns: [{ header: "File", namesRow: true }, { header: "Used as" }, { header: "SHA-256" }],
    rows: Object.entries(files).map(([path, { sha256 }]) => ({
      cells: [
        { value: fileLabel(files, path), href: to.download(`/tasks/${document.slug}/uploads/${sha256}`) },
        [...new Set(named.flatMap((file) => (file.path === path ? purposeOf(file.key) : [])))].join(", "),
        { value: sha256, element: <code>{sha256.slice(0, 8)}</code> },
      ],
    })),
    empty: "The task has no file yet.",
  };
}

export const filesPage = page({
  path: "/tasks/:task/manage/setup/files",
  guard: useCases.getTaskSource,
  async show(visit) {
    const { source, task } = await readSetup(visit);
    const paths = Object.keys(source.files);
    return (
      <SetupLayout task={task} page="files" title="Files">
        <Section title="For teams to download">
          <EditForm source={source} action="/setup/files" upload>
            <p class="hint">
              Guidelines, samples and the like. Training data belongs to a sub-task. With no time, every admitted team
              has the file at once. {MOMENT_HINT}
            </p>
            {[...extraFiles(source.document), undefined].flatMap((file, index) => [
              <FileSlot
                name={`files:${index}`}
                label={file ? `File ${index + 1}` : "A new file"}
                files={file ? { [file.path]: source.files[file.path] as Source["files"][string] } : {}}
                path={file?.path}
                none={file && "None: take it off the list"}
                optional="silently"
              />,
              <MomentField
                name={`from:${index}`}
                label={`Release ${file ? `file ${index + 1}` : "the new file"} on`}
                value={file?.from}
                optional
              />,
            ])}
            <ZoneList />
          </EditForm>
        </Section>
        <Section title="Every file of the task">
          <TableView table={filesTable(source)} hideCaption />
        </Section>
        {paths.length > 0 && (
          <Section title="Replace a file">
            <ReplaceFile source={source} paths={paths} action="/setup/files/replace" />
          </Section>
        )}
      </SetupLayout>
    );
  },
});

export const filesForm = form({
  path: filesPage.path,
  guard: useCases.applyTask,
  from: filesPage,
  severalFiles: true,
  async submit(visit) {
    const edit = await TaskEdit.begin(visit);
    const before = extraFiles(edit.document);
    const files: typeof edit.document.files = [];
    for (let index = 0; index <= before.length; index += 1) {
      const path = edit.file(`files:${index}`, ["files", files.length]);
      if (!path) continue;
      const from = editedMoment(
        edit,
        `from:${index}`,
        ["files", files.length, "from"],
        before[index]?.from,
        "To release it now, leave this blank.",
      );
      const untouched = path === before[index]?.path && from === before[index]?.from;
      files.push((untouched && edit.document.files[index]) || (from ? { path, from } : path));
    }
    edit.document.files = files;
    return edit.save("/setup/files");
  },
});

export const fileReplacementForm = form({
  path: `${filesPage.path}/replace`,
  guard: useCases.applyTask,
  from: filesPage,
  severalFiles: true,
  submit: (visit) => replaceFile(visit, "/setup/files"),
});
