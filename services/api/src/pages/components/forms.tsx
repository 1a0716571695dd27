import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { useVisit, type Visit } from "../framework/visit.ts";

/** The visit, within the form that it sent and had refused. */
const RefusedForm = createContext<Visit | undefined>(undefined);

export const useRefusedForm = (): Visit | undefined => useContext(RefusedForm);

export interface FormProps {
  action: string;
  /** Tells apart forms of one page that share an action. */
  id?: string;
  /** Hidden fields. */
  values?: Record<string, string | undefined>;
  /** It has a `FileField`, which must be its last field. */
  upload?: boolean;
  class?: string;
  children?: ComponentChildren;
}

const useWasRefused = ({ id, action }: FormProps): boolean => {
  const { refused, typed } = useVisit();
  return refused !== undefined && typed._form === (id ?? action);
};

export function Form(props: FormProps): VNode {
  const { action, id, values = {}, upload, class: look = "form", children } = props;
  const visit = useVisit();
  const hidden = { _csrf: visit.formToken(), _form: id ?? action, ...values };
  return (
    <form method="post" action={action} id={id} class={look} enctype={upload ? "multipart/form-data" : undefined}>
      {Object.entries(hidden).map(
        ([name, value]) => value !== undefined && <input type="hidden" name={name} value={value} />,
      )}
      <RefusedForm.Provider value={useWasRefused(props) ? visit : undefined}>{children}</RefusedForm.Provider>
    </form>
  );
}

interface Look {
  look?: "primary" | "plain" | "danger";
  small?: boolean;
  children: ComponentChildren;
}

const classOf = (look: string, small?: boolean): string => `button ${look}${small ? " small" : ""}`;

export function Button({
  look = "primary",
  small,
  children,
  ...more
}: Look & {
  name?: string;
  value?: string;
  formAction?: string;
  formNoValidate?: boolean;
}): VNode {
  return (
    <button type="submit" class={classOf(look, small)} {...more}>
      {children}
    </button>
  );
}

export function LinkButton({ href, look = "plain", small, children }: Look & { href: string }): VNode {
  return (
    <a href={href} class={classOf(look, small)}>
      {children}
    </a>
  );
}

/** A form that is only a button. */
export function ActionButton({ look = "plain", small, children, ...form }: Look & FormProps): VNode {
  return (
    <Form {...form} class="inline">
      <Button look={look} small={small}>
        {children}
      </Button>
    </Form>
  );
}

/** A button that first unfolds its children, which say what will follow and may hold fields. It needs no script. */
export function Confirm({
  label,
  confirm,
  look = "danger",
  small,
  children,
  ...form
}: Look & FormProps & { label: string; confirm: string }): VNode {
  return (
    <details class="confirm" open={useWasRefused(form)}>
      <summary class={classOf("plain", small)}>{label}…</summary>
      <Form {...form}>
        {children}
        <Button look={look}>{confirm}</Button>
      </Form>
    </details>
  );
}
