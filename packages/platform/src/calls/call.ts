import type { z } from "zod";
import type { Standing } from "../access/standing.ts";
import { recordInAudit } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { type StoredFile, storeUpload } from "../files/store-file.ts";
import { Download } from "./download.ts";
import { invalid, notFound, Refusal } from "./refusal.ts";
import { AfterCommit, type Call, type Caller, NotYet, type Receive, type UseCase } from "./use-case.ts";
import { reading, transact, type Work } from "./work.ts";

/** The one way in, for REST and pages alike. */
export async function callUseCase<Input extends z.ZodObject, Output extends z.ZodType, Grant, Prepared>(
  context: Context,
  caller: Caller,
  useCase: UseCase<Input, Output, Grant, Prepared>,
  given: Record<string, unknown>,
  receive?: Receive,
): Promise<z.output<Output>> {
  const startedAt = context.clock();
  const callIn = (work: Work, writes: boolean): Call => Object.assign(work, caller, { startedAt, writes });
  let input = parseInput(useCase.input, given);
  let file: StoredFile | undefined;
  let storedIn: string | undefined;
  let prepared: Prepared | undefined;

  if (useCase.upload || useCase.prepare) {
    const [call, grant] = await untilDone(context, async () => {
      const asked = callIn(reading(context), false);
      return [asked, await useCase.access.grant(asked, input)] as const;
    });
    if (useCase.upload) {
      const place = await useCase.upload(call, input, grant);
      storedIn = place.taskId;
      const fields = await receive?.(async (name, content) => {
        file = await storeUpload(context, place, name, content);
      });
      if (!file) throw invalid("file", "Send one file, as the multipart field `file`.");
      input = parseInput(useCase.input, { ...fields, ...given });
    }
    prepared = await useCase.prepare?.(Object.assign(call, { receive }), input, grant);
  }

  const writes = !useCase.route.startsWith("GET");
  const act = async (work: Work): Promise<z.input<Output> | AfterCommit<z.input<Output>>> => {
    const call = Object.assign(callIn(work, writes), { file: file as StoredFile, prepared: prepared as Prepared });
    const grant = await useCase.access.grant(call, input);
    // A file is kept only by the task that it was stored in, and a new task may have that one's slug by now.
    if (storedIn && storedIn !== call.lock?.taskId) throw notFound("such task: it was deleted during the upload");
    const output = await useCase.run(call, input, grant);
    if (writes && call.actor) {
      const known = output instanceof AfterCommit ? undefined : output;
      const details = useCase.audit ? useCase.audit(input, known) : withoutSecrets(input);
      if (details) await recordInAudit(call, useCase.name, file ? { ...details, file } : details);
    } else if (output instanceof Download) {
      // Whatever an organizer takes away may hold gold or teams' data.
      const { organizer, task } = (grant ?? {}) as Partial<Standing>;
      if (organizer) await recordInAudit(call, useCase.name, { file: output.name, ...input }, task?.id);
    }
    return output;
  };
  const output = await untilDone(context, () => (writes ? transact(context, act) : act(reading(context))));
  return viewOf(useCase.output, output instanceof AfterCommit ? await output.answer() : output);
}

async function untilDone<Result>(context: Context, attempt: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof NotYet)) throw error;
      await error.wait(context);
    }
  }
}

function parseInput<Input extends z.ZodObject>(schema: Input, given: Record<string, unknown>): z.output<Input> {
  // An empty form field or query parameter means "not given".
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== "")));
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.slice(0, 20).map(({ path, message }) => ({ field: path.join("."), message }));
  const message = errors.map((error) => `${error.field}: ${error.message}`).join(" ");
  throw new Refusal(400, "invalid-request", message, { errors });
}

function withoutSecrets(input: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(input).filter(([field]) => !/password|secret/i.test(field)));
}

/** A use case that returns a cached, frozen value gets the same view each time, which callers may cache by in turn. */
const views = new WeakMap<object, unknown>();

function viewOf<Output extends z.ZodType>(schema: Output, output: unknown): z.output<Output> {
  if (typeof output !== "object" || output === null || !Object.isFrozen(output)) return schema.parse(output);
  if (!views.has(output)) views.set(output, Object.freeze(schema.parse(output)));
  return views.get(output) as z.output<Output>;
}
