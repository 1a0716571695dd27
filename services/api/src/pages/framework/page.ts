import type { Download } from "@goldrun/platform";
import type { VNode } from "preact";
import type { Visit } from "./visit.ts";

export type Tone = "info" | "success" | "warning" | "danger";

export class Redirect {
  constructor(
    readonly to: string,
    readonly message?: string,
    readonly tone: Tone = "success",
  ) {}
}

/** A `Buffer` is a page that is already rendered. */
export type Outcome = VNode | Redirect | Download | Buffer;

interface Route {
  /** As Fastify writes it: `/tasks/:task`. */
  path: string;
  /** The use case that guards it. A route decides nothing itself, so it must call that one. */
  guard: { access: { name: string } } | "anyone";
}

export interface Page extends Route {
  show(visit: Visit): Outcome | Promise<Outcome>;
}

export interface Form extends Route {
  /** Shown again, under this route's parameters and query, when the form is refused. */
  from?: Page;
  /** It has several file fields, anywhere in it, and reads them with `visit.callForEachFile`. */
  severalFiles?: boolean;
  submit(visit: Visit): Promise<Outcome>;
}

export const page = (definition: Page): Page => definition;
export const form = (definition: Form): Form => definition;

/** `address` if it is a path on this site, else the front page. */
export function localPath(address: unknown): string {
  const here = "http://here.invalid";
  if (typeof address !== "string" || !address.startsWith("/") || !URL.canParse(address, here)) return "/";
  const { origin, pathname, search, hash } = new URL(address, here);
  return origin === here && !pathname.startsWith("//") ? pathname + search + hash : "/";
}

/** Never leaves the site, whatever `to` holds. The next page shows the message. */
export function redirect(to: unknown, message?: string, tone?: Tone): Redirect {
  return new Redirect(localPath(to), message, tone);
}
