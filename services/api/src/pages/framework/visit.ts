import type { Readable } from "node:stream";
import { type Actor, authenticate, callUseCase, type Receive, type UseCase } from "@goldrun/platform";
import type { FastifyReply, FastifyRequest } from "fastify";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { z } from "zod";
import type { Answer } from "../../http/refusals.ts";
import { nestFields, openUpload, type ReceiveFiles } from "../../http/uploads.ts";
import type { View } from "../views.ts";
import { clearCookie, readCookie, writeCookie } from "./cookies.ts";
import { issueFormToken, requireFormToken } from "./forgery.ts";
import type { Redirect, Tone } from "./page.ts";

const TONES: Tone[] = ["info", "success", "warning", "danger"];
const SIGN_IN_SECONDS = 30 * 24 * 3600;
/** Escaped, a longer one might not fit in a cookie. */
const LONGEST_MESSAGE = 400;

export interface Refused extends Answer {
  errors: { field: string; message: string }[];
  /** The fields whose messages stand beside them. The top of the page gives the rest. */
  placed: Set<string>;
}

/** One request from a browser: all that a page or a form may know and do. */
export class Visit {
  actor?: Actor;
  readonly now: Date;
  readonly params: Record<string, string>;
  /** Of a parameter that is repeated, the last. */
  readonly query: Record<string, string | undefined>;
  /** What a form sent, by its fields' names. A repeated name has a list. */
  typed: Record<string, unknown> = {};
  /** Set when a form is shown again. */
  refused?: Refused;
  pause?: View<"getPause">;
  private receive?: ReceiveFiles;
  private mayWrite = false;
  private token?: string;

  constructor(
    readonly request: FastifyRequest,
    readonly reply: FastifyReply,
  ) {
    this.now = request.server.context.clock();
    this.params = (request.params ?? {}) as Record<string, string>;
    this.query = Object.fromEntries(
      Object.entries(request.query ?? {}).map(([name, value]) => [name, [value].flat().at(-1)]),
    );
  }

  async recognize(): Promise<void> {
    const secret = readCookie(this.request, "sign-in");
    if (secret) this.actor = await authenticate(this.request.server.context, "sign-in", secret);
  }

  /** Of a multipart form this reads the fields before the file, so a file's field comes last. */
  async readForm(severalFiles = false): Promise<void> {
    const { request } = this;
    const upload = request.isMultipart() ? await openUpload(request, severalFiles) : undefined;
    const typed = upload?.fields ?? { ...(request.body as object) };
    requireFormToken(request, typed._csrf);
    this.typed = typed;
    this.receive = upload?.receive;
    this.mayWrite = true;
  }

  /** The form's fields as a use case takes them: `answers.0` is within `answers`. */
  get fields(): Record<string, unknown> {
    const { _csrf, _form, ...fields } = this.typed;
    return nestFields(fields);
  }

  /** The input is the route's parameters and `input`, which is by default the query and the form, with its file. */
  call<Input extends z.ZodObject, Output extends z.ZodType, Grant, Prepared>(
    useCase: UseCase<Input, Output, Grant, Prepared>,
    input: Record<string, unknown> = { ...this.query, ...(!this.refused && this.fields) },
    receive: Receive | undefined = this.receive,
  ): Promise<z.output<Output>> {
    if (!this.mayWrite && !useCase.route.startsWith("GET")) {
      throw new Error(`${useCase.name} writes, so only a form may call it`);
    }
    const { server, ip } = this.request;
    const caller = { actor: this.actor, address: ip };
    return callUseCase(server.context, caller, useCase, { ...input, ...this.params }, receive);
  }

  /** Calls a use case that takes a file, with this one. */
  callWithFile<Input extends z.ZodObject, Output extends z.ZodType, Grant, Prepared>(
    useCase: UseCase<Input, Output, Grant, Prepared>,
    name: string,
    content: Readable,
  ): Promise<z.output<Output>> {
    return this.call(useCase, {}, (keep) => keep(name, content).then(() => ({})));
  }

  /** Gives each of the form's files to the use case, and answers by field. Only then does `typed` hold every field. */
  async callForEachFile<Input extends z.ZodObject, Output extends z.ZodType, Grant, Prepared>(
    useCase: UseCase<Input, Output, Grant, Prepared>,
  ): Promise<Map<string, z.output<Output>>> {
    const answers = new Map<string, z.output<Output>>();
    const { typed } = this;
    // Half a form, shown again with the rest blank, would be saved so.
    this.typed = {};
    const rest = await this.receive?.(async (name, content, field) => {
      answers.set(field, await this.callWithFile(useCase, name, content));
    });
    this.typed = { ...typed, ...rest };
    return answers;
  }

  /** The site's address, for text that is shown. Mail never uses it, since it may come from `Host`. */
  get origin(): string {
    const { server, protocol, host } = this.request;
    return server.context.settings.publicUrl ?? `${protocol}://${host}`;
  }

  get sendsMail(): boolean {
    return this.request.server.context.settings.smtpUrl !== undefined;
  }

  signIn(secret: string, seconds = SIGN_IN_SECONDS): void {
    writeCookie(this.reply, "sign-in", secret, seconds);
  }

  signOut(): void {
    clearCookie(this.reply, "sign-in");
  }

  formToken(): string {
    this.token ??= issueFormToken(this.reply);
    return this.token;
  }

  leaveMessage({ message, tone }: Redirect): void {
    if (!message) return;
    const characters = Array.from(message);
    const text = characters.length > LONGEST_MESSAGE ? `${characters.slice(0, LONGEST_MESSAGE).join("")}…` : message;
    writeCookie(this.reply, "message", Buffer.from(`${tone} ${text}`).toString("base64url"), 60);
  }

  get hasMessage(): boolean {
    return readCookie(this.request, "message") !== undefined;
  }

  /** What the form before this page left. It is shown once. */
  takeMessage(): { tone: Tone; text: string } | undefined {
    const left = readCookie(this.request, "message");
    if (!left) return undefined;
    clearCookie(this.reply, "message");
    const [word, ...words] = Buffer.from(left, "base64url").toString().split(" ");
    const tone = TONES.find((known) => known === word);
    return tone && { tone, text: words.join(" ") };
  }
}

export const VisitContext = createContext<Visit>(undefined as never);

export const useVisit = (): Visit => useContext(VisitContext);
