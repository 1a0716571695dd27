import type { VNode } from "preact";
import { useVisit } from "../framework/visit.ts";
import type { TaskView } from "../views.ts";
import { FieldGroup, type FieldProps, Labelled, useField } from "./field-state.tsx";
import { useRefusedForm } from "./forms.tsx";

export type Option = string | { value: string; label: string; hint?: string };

const spelledOut = (option: Option): Exclude<Option, string> =>
  typeof option === "string" ? { value: option, label: option } : option;

interface InputProps extends FieldProps {
  type?: "text" | "email" | "password" | "number";
  autocomplete?: string;
  placeholder?: string;
  minLength?: number;
  maxLength?: number;
  min?: number;
  max?: number;
}

export function Field(props: InputProps): VNode {
  const { name, label, hint, value, optional, type = "text", ...more } = props;
  const field = useField(props);
  return (
    <Labelled field={field}>
      <input {...field.control} {...more} type={type as "text"} value={type === "password" ? "" : field.value} />
    </Labelled>
  );
}

export function TextArea(props: FieldProps & { rows?: number; code?: boolean }): VNode {
  const field = useField(props);
  return (
    <Labelled field={field}>
      <textarea {...field.control} rows={props.rows ?? 4} class={props.code ? "mono" : undefined}>
        {field.value}
      </textarea>
    </Labelled>
  );
}

/** `blank` is the words of an empty first option. */
export function Select(props: FieldProps & { options: Option[]; blank?: string }): VNode {
  const field = useField(props);
  return (
    <Labelled field={field}>
      <select {...field.control}>
        {props.blank !== undefined && <option value="">{props.blank}</option>}
        {props.options.map(spelledOut).map(({ value, label }) => (
          <option value={value} selected={value === field.value}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

/** Radio buttons. */
export function Choices(props: FieldProps & { options: Option[] }): VNode {
  const field = useField(props);
  const { value: chosen, control } = field;
  return (
    <FieldGroup field={field}>
      {props.options.map(spelledOut).map(({ value, label, hint }) => (
        <label class="choice">
          <input
            type="radio"
            name={control.name}
            value={value}
            required={control.required}
            checked={value === chosen}
          />
          <span>
            {label}
            {hint && <span class="hint"> {hint}</span>}
          </span>
        </label>
      ))}
    </FieldGroup>
  );
}

/** Sends `value`, by default "true", when ticked, and nothing otherwise. */
export function Checkbox(
  props: Omit<FieldProps, "optional" | "value"> & { value?: string; checked?: boolean; required?: boolean },
): VNode {
  const { value = "true", checked = false, required } = props;
  const { control, notes } = useField({ ...props, optional: !required });
  const sent = useRefusedForm();
  const ticked = sent ? [sent.typed[props.name]].flat().includes(value) : checked;
  return (
    <div class="field">
      <label class="choice">
        <input type="checkbox" {...control} value={value} checked={ticked} />
        <span>{props.label}</span>
      </label>
      {notes}
    </div>
  );
}

/** The last field of a `<Form upload>`. A file can be dropped on it. */
export function FileField(props: Omit<FieldProps, "name" | "value"> & { accept?: string }): VNode {
  const field = useField({ ...props, name: "file" });
  const { uploadBytes } = useVisit().request.server.context.settings.limits;
  return (
    <Labelled field={field}>
      <input type="file" {...field.control} accept={props.accept} data-most-bytes={uploadBytes} />
    </Labelled>
  );
}

/** The organizers' questions, as `answers.0` and so on. `answers` are earlier ones, by each question's text. */
export function Questions({
  questions,
  answers = {},
}: {
  questions: TaskView["questions"];
  answers?: Record<string, string>;
}): VNode {
  return (
    <>
      {questions.map(({ ask, choices }, index) => {
        const value = Object.hasOwn(answers, ask) ? answers[ask] : undefined;
        const field = { name: `answers.${index}`, label: ask, value, optional: true };
        return choices ? <Select {...field} options={choices} blank="No answer" /> : <TextArea {...field} rows={2} />;
      })}
    </>
  );
}
