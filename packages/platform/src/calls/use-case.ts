import type { Readable } from "node:stream";
import type { z } from "zod";
import type { Actor } from "../access/actor.ts";
import type { Context } from "../context.ts";
import type { StoredFile } from "../files/store-file.ts";
import type { Work } from "./work.ts";

/** Reads a request's body, giving its file to `keep`, and returns its other fields. */
export type Receive = (keep: (name: string, content: Readable) => Promise<void>) => Promise<Record<string, unknown>>;

/** Who is asking. */
export interface Caller {
  actor?: Actor;
  /** The network address, for rate limits. */
  address: string;
}

export interface Call extends Work, Caller {
  /** When the request began: an upload is judged by its first byte. */
  startedAt: Date;
  writes: boolean;
}

/** Loads what the input names, asks the policy, and gives `run` what it loaded. */
export interface Rule<Input, Grant> {
  name: string;
  grant: (call: Call, input: Input) => Promise<Grant>;
}

/** Thrown to give up the transaction, wait for something, and start the call again, policy and all. */
export class NotYet extends Error {
  constructor(readonly wait: (context: Context) => Promise<void>) {
    super("The call has to start again");
  }
}

/** Returned by `run` when the answer needs work that must come after the commit, such as waiting for a verdict. */
export class AfterCommit<Output> {
  constructor(readonly answer: () => Promise<Output>) {}
}

export type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;

export interface UseCase<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  Grant = unknown,
  Prepared = unknown,
> {
  /** The operation's id in OpenAPI, and the action in the audit log. */
  name: string;
  summary: string;
  /** Under `/api/v1`. A GET reads outside any transaction; the others write in one. */
  route: Route;
  status?: 200 | 201 | ((output: z.output<Output>) => 200 | 201);
  /** The route's parameters, the query and the body, as one object. */
  input: Input;
  /** Drops every field that it does not list. */
  output: Output;
  access: Rule<NoInfer<z.output<Input>>, Grant>;
  /** For a use case that takes a file: may refuse it before a byte is stored, and says whose it is. */
  upload?(call: Call, input: z.output<Input>, grant: Grant): Promise<{ taskId: string; owner: string }>;
  /** For a file that is no blob of any task, and may have any size: `prepare` reads it, through `receive`. */
  receivesFile?: true;
  /** Slow work that must not hold the transaction, such as hashing a password. Its result reaches `run`. */
  prepare?(call: Call & { receive?: Receive }, input: z.output<Input>, grant: Grant): Promise<Prepared>;
  run(
    call: Call & { file: StoredFile; prepared: Prepared },
    input: z.output<Input>,
    grant: Grant,
  ): Promise<z.input<Output> | AfterCommit<z.input<Output>>>;
  /** What the audit entry says, or null for none. By default it is the input, less passwords and secrets. */
  audit?(input: z.output<Input>, output: z.input<Output> | undefined): Record<string, unknown> | null;
}

export function useCase<Input extends z.ZodObject, Output extends z.ZodType, Grant, Prepared = undefined>(
  definition: UseCase<Input, Output, Grant, Prepared>,
): UseCase<Input, Output, Grant, Prepared> {
  return definition;
}
