import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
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

export function Labelled({ field, children }: { field: FieldState; children: ComponentChildren }): VNode {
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
