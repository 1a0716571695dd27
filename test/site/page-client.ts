import { hashSecret, newSecret } from "../../packages/platform/src/accounts/secrets.ts";
import { credentials } from "../../packages/platform/src/tables.ts";
import type { Content } from "./client.ts";
import type { Person, TestSite } from "./test-site.ts";

/** Written straight to the table, like the person. */
export async function signInCookie({ context }: TestSite, { accountId }: Person) {
  const value = newSecret();
  await context.db
    .insert(credentials)
    .values({ accountId, kind: "sign-in", name: "Test", secretHash: hashSecret(value), createdAt: context.clock() });
  return { name: "goldrun-sign-in", value };
}

export interface PageAnswer {
  status: number;
  headers: Headers;
  location: string | null;
  html: string;
}

/** Asks for pages and sends forms as a browser without JavaScript would, but follows no redirect. */
export class PageClient {
  readonly cookies = new Map<string, string>();

  constructor(readonly url: string) {}

  static async of(site: TestSite, person?: Person) {
    const client = new PageClient(site.url);
    const cookie = person && (await signInCookie(site, person));
    if (cookie) client.cookies.set(cookie.name, cookie.value);
    return client;
  }

  async send(path: string, body?: URLSearchParams | FormData, more: Record<string, string> = {}): Promise<PageAnswer> {
    const cookie = [...this.cookies].map((pair) => pair.join("=")).join("; ");
    const method = body ? "POST" : "GET";
    const response = await fetch(this.url + path, { method, body, redirect: "manual", headers: { cookie, ...more } });
    const { status, headers } = response;
    for (const set of headers.getSetCookie()) {
      const [, name = "", value] = /^([^=]+)=([^;]*)/.exec(set) ?? [];
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return { status, headers, location: headers.get("location"), html: await response.text() };
  }

  get = (path: string) => this.send(path);

  async formToken() {
    const { html } = await this.get(this.cookies.has("goldrun-sign-in") ? "/" : "/sign-in");
    return /name="_csrf" value="([^"]+)"/.exec(html)?.[1] ?? "";
  }

  /** With a valid token, unless `fields` has its own `_csrf`. */
  async post(path: string, fields: Record<string, string> = {}, file?: { name: string; content: Content }) {
    const all = { _csrf: await this.formToken(), _form: path, ...fields };
    if (!file) return this.send(path, new URLSearchParams(all));
    const form = new FormData();
    for (const [name, value] of Object.entries(all)) form.set(name, value);
    form.set("file", new Blob([Buffer.from(file.content)]), file.name);
    return this.send(path, form);
  }
}
