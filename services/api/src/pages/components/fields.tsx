import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { useVisit } from "../framework/visit.ts";
import type { TaskView } from "../views.ts";
import { useRefusedForm } from "./forms.tsx";
import { Worded } from "./worded.tsx";

export interface FieldProps {
  /** The name in the use case's input, so that its message comes back to this field. */
  name: string;
  label: ComponentChildren;
  hint?: ComponentChildren;
  /** What it holds until something is typed. */
  value?: string | number | null;
  /** Fields are required unless they say this. With `silently` the label does not mention it. */
  optional?: boolean | "silently";
}

export type Option = string | { value: string; label: string; hint?: string };

const spelledOut = (option: Option): Exclude<Option, string> =>
  typeof option === "string" ? { value: option, label: option } : option;

interface FieldState {
  value: string;
  control: { id: string; name: string; required: boolean; "aria-invalid"?: true; "aria-describedby"?: string };
  title: VNode;
  notes: VNode;
}

/** In a refused form, a field has what was typed and its message. */
export function useField({ name, label, hint, value, optional }: FieldProps): FieldState {
  const id = useId();
  const sent = useRefusedForm();
  const error = sent?.refused?.errors.find(({ field }) => field === name)?.message;
  if (error) sent?.refused?.placed.add(name);
  return {
    value: String((sent ? sent.typed[name] : value) ?? ""),
    control: {
      id,
      name,
      required: !optional,
      "aria-invalid": error ? true : undefined,
      "aria-describedby": hint || error ? `${id}-notes` : undefined,
    },
    title: (
      <>
        {label}
        {optional === true && <span class="quiet"> (optional)</span>}
      </>
    ),
    notes: (
      <div id={`${id}-notes`} class="field-notes">
        {hint && <p class="hint">{hint}</p>}
        {error && (
          <p class="field-error">
            <Worded text={error} />
          </p>
        )}
      </div>
    ),
  };
}

function Labelled({ field, children }: { field: FieldState; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <label for={field.control.id}>{field.title}</label>
      {children}
      {field.notes}
    </div>
  );
}

/** Several controls that answer one question. */
export function FieldGroup({ field, children }: { field: FieldState; children: ComponentChildren }): VNode {
  return (
    <fieldset class="field" aria-describedby={field.control["aria-describedby"]}>
      <legend>{field.title}</legend>
      {children}
      {field.notes}
    </fieldset>
  );
}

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
