import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { plainText } from "@goldrun/analysis/tables";
import { progressBar, withProgress } from "../progress-bar.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";
import { type Body, exchange, formBody, jsonBody } from "./exchange.ts";
import type { Payload } from "./payload.ts";
import { proxyFor } from "./proxy.ts";
import { chosenSite } from "./saved-sites.ts";

export interface SiteProblem {
  status: number;
  code: string;
  detail: string;
  [member: string]: unknown;
}

/** The site's problem JSON, which `--json` prints as it came. */
export class SiteRefusal extends WrongCall {
  constructor(
    readonly problem: SiteProblem,
    advice = "",
  ) {
    const { status, code, detail } = problem;
    const isWrong = [400, 401, 404].includes(status) || code === "which-phase";
    const exitCode = status >= 500 || status === 429 ? EXIT.unfinished : isWrong ? EXIT.wrongCall : EXIT.refused;
    super(plainText(`${detail}${advice} [${code}]`), exitCode);
  }
}

export const isRefusal = (error: unknown, code: string): error is SiteRefusal =>
  error instanceof SiteRefusal && error.problem.code === code;

const PAUSES = [0.5, 1, 2, 4, 8, 15, 30];
/** An address at which nothing has ever answered is more likely mistyped than down. */
const TRIES_UNANSWERED = 3;
const LONGEST_PAUSE = 90;
const PASSING_STATUSES = [429, 502, 503, 504];
const DROPPED = ["ECONNRESET", "ECONNABORTED", "EPIPE"];
const UNREACHED = ["ECONNREFUSED", "ETIMEDOUT", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH"];

type Query = Record<string, string | number | undefined>;

/** `route("/runs", id, { wait: 5 })`: each name is one part of the path, whatever it holds. */
export function route(start: string, ...rest: (string | Query)[]): string {
  const parts = rest.filter((part) => typeof part === "string");
  if (parts.some((part) => /^\.{0,2}$/.test(part)))
    throw new WrongCall("A name or an id cannot be empty, or only dots.");
  const given = rest.flatMap((part) => (typeof part === "string" ? [] : Object.entries(part)));
  const query = new URLSearchParams(
    given.flatMap(([key, value]): [string, string][] => (value === undefined ? [] : [[key, String(value)]])),
  );
  return [start, ...parts.map(encodeURIComponent)].join("/") + (query.size > 0 ? `?${query}` : "");
}

/** One site's REST API. Every route that a command uses can be repeated without harm, so each is tried again. */
export class SiteClient {
  private answered = false;

  constructor(
    readonly origin: string,
    private readonly token?: string,
  ) {}

  /** For a fault that may be a proxy's. */
  private get where(): string {
    const proxy = proxyFor(new URL(this.origin));
    return proxy ? `${this.origin} through the proxy ${proxy.origin}` : this.origin;
  }

  get<Answer>(path: string): Promise<Answer> {
    return this.call("GET", path);
  }

  post<Answer>(path: string, value: object = {}): Promise<Answer> {
    return this.call("POST", path, value);
  }

  call<Answer>(method: string, path: string, value?: object): Promise<Answer> {
    return this.send(method, path, value && jsonBody(value), (response) => this.readJson(response));
  }

  upload<Answer>(path: string, file: Payload): Promise<Answer> {
    return withProgress((bar) => {
      const body = formBody(file, (fraction) =>
        fraction < 1 ? bar.show(fraction, plainText(file.name)) : bar.clear(),
      );
      return this.send("POST", path, body, (response) => this.readJson<Answer>(response));
    });
  }

  /** `keep` is called again, from the first byte, if the connection drops while it reads. */
  download<Kept>(path: string, keep: (content: IncomingMessage) => Promise<Kept>, method = "GET"): Promise<Kept> {
    return this.send(method, path, undefined, keep);
  }

  private async send<Answer>(
    method: string,
    path: string,
    body: Body | undefined,
    read: (response: IncomingMessage) => Promise<Answer>,
  ): Promise<Answer> {
    const url = new URL(`${this.origin}/api/v1${path}`);
    for (let tries = 1; ; tries += 1) {
      let response: IncomingMessage | undefined;
      let fault: WrongCall;
      let pause = PAUSES[tries - 1];
      try {
        response = await exchange(method, url, this.token, body);
        this.answered = true;
        const { statusCode = 0, headers } = response;
        if (statusCode < 300) return await read(response);
        fault = await this.refusalIn(response);
        if (!PASSING_STATUSES.includes(statusCode)) throw fault;
        pause &&= Math.max(pause, Number(headers["retry-after"]) || 0);
      } catch (error) {
        const { code = "", message } = error as NodeJS.ErrnoException;
        if (error instanceof WrongCall || (response && !DROPPED.includes(code) && code !== "ETIMEDOUT")) throw error;
        this.answered ||= DROPPED.includes(code);
        const what = DROPPED.includes(code) ? "Lost the connection to" : "Cannot reach";
        fault = new WrongCall(`${what} ${this.where} (${plainText(message.trim() || code)}).`, EXIT.unfinished);
        if (![...DROPPED, ...UNREACHED].includes(code) || (!this.answered && tries >= TRIES_UNANSWERED)) throw fault;
      } finally {
        response?.destroy();
      }
      if (pause === undefined || pause > LONGEST_PAUSE) throw fault;
      progressBar(process.stderr).clear();
      console.error(`${fault.message} Trying again in ${pause} s.`);
      await sleep(pause * 1000);
    }
  }

  private async readJson<Answer>(response: IncomingMessage): Promise<Answer> {
    if (response.headers["content-type"]?.includes("json")) return JSON.parse(await text(response));
    throw new WrongCall(`${this.where} does not answer as a goldrun site does. Check the address.`);
  }

  private async refusalIn(response: IncomingMessage): Promise<WrongCall> {
    const { statusCode: status = 0, statusMessage, headers } = response;
    if (status < 400) {
      const advice =
        "goldrun follows no redirect, so that a token goes nowhere else. If you trust it, use that address.";
      return new WrongCall(plainText(`${this.origin} redirects to ${headers.location}. ${advice}`));
    }
    if (!headers["content-type"]?.includes("problem+json")) {
      const detail = `${this.where} answered ${status} ${statusMessage}.`;
      const advice = status === 404 ? " Is it a goldrun site?" : "";
      return new SiteRefusal({ status, code: status === 413 ? "too-large" : "not-goldrun", detail }, advice);
    }
    const problem = await this.readJson<SiteProblem>(response);
    if (status !== 401 || problem.code === "wrong-password") return new SiteRefusal(problem);
    const detail = this.token ? "The token is unknown to this site, revoked or expired." : "You are not signed in.";
    return new SiteRefusal({ ...problem, detail }, ` Run \`goldrun login ${this.origin}\`, or set GOLDRUN_TOKEN.`);
  }
}

/** The site that `GOLDRUN_URL` names, or else that of the last login. */
export function connect(): SiteClient {
  const { origin, token } = chosenSite();
  return new SiteClient(origin, token);
}
