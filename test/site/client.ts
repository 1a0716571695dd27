import { createHash } from "node:crypto";

export type Content = string | Uint8Array;

export interface Answer {
  status: number;
  headers: Headers;
  bytes: Buffer;
  // biome-ignore lint/suspicious/noExplicitAny: tests read whatever a route answers
  body: any;
}

export const sha256 = (content: Content) => createHash("sha256").update(content).digest("hex");

/** A REST client, as a team's script would be. */
export class Client {
  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  async send(method: string, path: string, body?: object | FormData): Promise<Answer> {
    const json = body !== undefined && !(body instanceof FormData);
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: {
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(json && { "content-type": "application/json" }),
      },
      body: json ? JSON.stringify(body) : (body as FormData),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = /json/.test(response.headers.get("content-type") ?? "");
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      body: isJson ? JSON.parse(String(bytes)) : undefined,
    };
  }

  get = (path: string) => this.send("GET", path);
  post = (path: string, body?: object) => this.send("POST", path, body);
  put = (path: string, body?: object) => this.send("PUT", path, body);
  patch = (path: string, body?: object) => this.send("PATCH", path, body);
  delete = (path: string, body?: object) => this.send("DELETE", path, body);

  upload(path: string, content: Content, name = "run.tsv", fields: Record<string, string> = {}) {
    const form = new FormData();
    form.set("file", new Blob([Buffer.from(content)]), name);
    for (const [field, value] of Object.entries(fields)) form.set(field, value);
    return this.send("POST", path, form);
  }

  /** Creates the task if need be, uploads the files and applies the document. */
  async push(document: { slug: string }, contents: Record<string, Content>, more: object = {}) {
    const task = `/tasks/${document.slug}`;
    if ((await this.get(task)).status === 404) ok(await this.post("/tasks", { slug: document.slug }));
    const files = Object.fromEntries(
      Object.entries(contents).map(([path, content]) => [path, { sha256: sha256(content) }]),
    );
    const { missing } = ok(
      await this.post(`${task}/uploads/missing`, { hashes: Object.values(files).map((file) => file.sha256) }),
    );
    for (const [path, content] of Object.entries(contents)) {
      if (missing.includes(sha256(content))) ok(await this.upload(`${task}/uploads`, content, path));
    }
    return this.put(task, { document, files, ...more });
  }
}

/** The body of an answer that must have succeeded. */
export function ok(answer: Answer) {
  if (answer.status >= 300) throw new Error(`${answer.status} ${answer.bytes}`);
  return answer.body;
}

/** For `expect(refusal(answer)).toEqual([409, "no-slots"])`. */
export const refusal = (answer: Answer) => [answer.status, answer.body?.code];
