import { invalid } from "@goldrun/platform";
import { namedFiles } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { Select } from "../components/index.ts";
import type { Redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { FileSlot, fileLabel } from "./file-slot.tsx";
import { EditForm, type Source } from "./setup-layout.tsx";
import { TaskEdit } from "./task-edit.ts";

export function ReplaceFile({ source, paths, action }: { source: Source; paths: string[]; action: string }): VNode {
  const options = paths.map((path) => ({ value: path, label: fileLabel(source.files, path) }));
  const hint =
    "It is replaced wherever it is used. Where a board has runs, that is staged as a correction for you to apply.";
  return (
    <EditForm source={source} action={action} button="Replace" upload>
      <Select
        name="path"
        label="File to replace"
        options={options}
        blank={paths.length > 1 ? "Choose one" : undefined}
      />
      <FileSlot name="replacement" label="New file" files={{}} hint={hint} />
    </EditForm>
  );
}

/** `then` is under `/manage`. */
export async function replaceFile(visit: Visit, then: string): Promise<Redirect> {
  const edit = await TaskEdit.begin(visit);
  const [path = "", upload] = [edit.text("path"), edit.upload("replacement")];
  if (!Object.hasOwn(edit.files, path)) throw invalid("path", "Choose one of the task's files.");
  if (!upload) throw invalid("replacement", "Choose the new file.");
  for (const file of namedFiles(edit.document)) if (file.path === path) edit.text("replacement", file.key);
  // A file's name is part of a board's reference, so the same bytes under another name would stage a correction.
  if (upload.sha256 !== edit.files[path]?.sha256) edit.files[path] = upload;
  return edit.save(then, "The file was replaced.");
}
