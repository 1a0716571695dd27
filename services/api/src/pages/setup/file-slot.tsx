import type { TaskSource } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { FieldGroup, type FieldProps, useField } from "../components/field-state.tsx";
import { UPLOADED } from "./task-edit.ts";

export function fileLabel(files: TaskSource["files"], path: string): string {
  const name = files[path]?.name ?? path;
  return path === name || path.endsWith(`/${name}`) ? path : `${path} (now ${name})`;
}

interface SlotProps extends Omit<FieldProps, "value"> {
  files: TaskSource["files"];
  /** The path, or one of `keywords`, that the document has here. */
  path?: string;
  /** What it means to have no file. */
  none?: string;
  keywords?: Record<string, string>;
}

/** One of the task's files, or a new upload, which wins. `TaskEdit.file` reads it. */
export function FileSlot({ files, path, none = "None", keywords = {}, ...props }: SlotProps): VNode {
  const stored = path === undefined || Object.hasOwn(keywords, path) ? path : `path:${path}`;
  const field = useField({ ...props, value: stored });
  const { value, control } = field;
  const uploaded = UPLOADED.exec(value)?.[2];
  const options = [
    ...Object.entries(keywords),
    ...(uploaded ? [[value, `${uploaded} (just uploaded)`]] : []),
    ...Object.keys(files).map((known) => [`path:${known}`, fileLabel(files, known)]),
  ];
  const invalid = control["aria-invalid"];
  return (
    <FieldGroup field={field}>
      <div class="side-by-side of-files">
        {options.length > 0 && (
          <label>
            <span>Use</span>
            <select name={control.name} aria-invalid={invalid}>
              <option value="">{none}</option>
              {options.map(([option, words]) => (
                <option value={option} selected={option === value}>
                  {words}
                </option>
              ))}
            </select>
          </label>
        )}
        <label>
          <span class={options.length > 0 ? undefined : "visually-hidden"}>
            {options.length > 0 ? "Or upload" : "Upload"}
          </span>
          <input
            type="file"
            name={`file:${control.name}`}
            required={control.required && options.length === 0}
            aria-invalid={invalid}
          />
        </label>
      </div>
    </FieldGroup>
  );
}
