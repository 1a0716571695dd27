import { Refusal, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { withQuery } from "../addresses.ts";
import { Field } from "../components/index.ts";
import { localPath, type Redirect, redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";

// What the pages that let someone in share. Each carries `next`, the page that they were on their way to.

export function nextOf(visit: Visit): string | undefined {
  const next = localPath(visit.query.next);
  return next === "/" || next.length > 500 || next.includes("\\") ? undefined : next;
}

export const carryingNext = (visit: Visit, path: string): string => withQuery(path, { next: nextOf(visit) });

/** In the order to try them, since each browser also claims to be those after it. */
const BROWSERS = { Edg: "Edge", OPR: "Opera", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = {
  Android: "Android",
  iPhone: "iPhone",
  iPad: "iPad",
  Windows: "Windows",
  Mac: "macOS",
  Linux: "Linux",
};

/** "Firefox on Linux": enough to tell one's sign-ins apart. */
function browserName(agent = ""): string | undefined {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (names) => Object.entries(names).find(([mark]) => agent.includes(mark))?.[1],
  );
  return browser && system ? `${browser} on ${system}` : browser;
}

/** Signs the browser in, with a password that the form has just sent, and leads it on. */
export async function enter(
  visit: Visit,
  { email, password }: { email: unknown; password: unknown },
  message?: string,
  otherwise = "/",
): Promise<Redirect> {
  const name = browserName(visit.request.headers["user-agent"]);
  const { secret } = await visit.call(useCases.signIn, { email, password, name });
  visit.signIn(secret);
  return redirect(nextOf(visit) ?? otherwise, message);
}

/** Whose link this is. One that no longer works leads to `instead`, where its owner can carry on. */
export function readLink(
  visit: Visit,
  purpose: "confirm" | "reset",
  instead: string,
): Promise<{ email: string | null } | Redirect> {
  return visit.call(useCases.getLink, { purpose }).catch((error: unknown) => {
    if (!(error instanceof Refusal) || error.code !== "link-gone") throw error;
    return redirect(carryingNext(visit, instead), error.message, "warning");
  });
}

export const EmailField = (): VNode => (
  <Field name="email" label="E-mail address" type="email" autocomplete="username" />
);

export const NameField = ({ value }: { value?: string }): VNode => (
  <Field name="name" label="Your name" autocomplete="name" maxLength={100} value={value} />
);

export function PasswordField({ label = "Password" }: { label?: string }): VNode {
  return <Field name="password" label={label} type="password" autocomplete="current-password" />;
}

export function NewPasswordField({ name = "password", label = "Password" }: { name?: string; label?: string }): VNode {
  const hint = "At least 8 characters, of any kind. A few words make a good one.";
  return <Field name={name} label={label} type="password" autocomplete="new-password" minLength={8} hint={hint} />;
}

/** Tells a password manager whose password a form is about. */
export const Whose = ({ email }: { email: string | null }): VNode => (
  <input type="email" autocomplete="username" value={email ?? ""} readOnly hidden />
);
