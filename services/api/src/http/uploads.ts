import { PassThrough, type Readable } from "node:stream";
import { invalid, type Receive, Refusal, uploadTooLarge } from "@goldrun/platform";
import type { FastifyRequest } from "fastify";

/** Room for the other fields and the boundaries, beside the file. */
const FORM_BYTES = 1_000_000;

/** `answers.0=…&answers.1=…` becomes `answers: { 0: …, 1: … }`, since forms and queries are flat. */
export function nestFields(fields: Record<string, unknown>): Record<string, unknown> {
  const nested = new Map<string, unknown>();
  for (const [name, value] of Object.entries(fields)) {
    const [, outer, inner] = /^([^.]+)\.(.+)$/s.exec(name) ?? [];
    if (outer && inner) nested.set(outer, { ...(nested.get(outer) as object), [inner]: value });
    else nested.set(name, value);
  }
  return Object.fromEntries(nested);
}

const brokenForm = (): Refusal =>
  new Refusal(400, "invalid-request", "The multipart body is malformed, or ended early. Nothing was kept.");

/** A fault in the request must not be taken for one in the store that it is streamed to. */
function blamingTheRequest(file: Readable): Readable {
  const passed = new PassThrough();
  file
    .on("error", () => passed.destroy(brokenForm()))
    .on("close", () => file.readableEnded || passed.destroy(brokenForm()));
  if (file.destroyed) passed.destroy(brokenForm());
  return file.pipe(passed.on("error", () => {}));
}

type Keep = (name: string, content: Readable, field: string) => Promise<void>;
export type ReceiveFiles = (keep: Keep) => ReturnType<Receive>;

/** A form that sets a task up has some fields for each sub-task. */
const PARTS_WITH_SEVERAL_FILES = 2000;

interface Reading {
  beforeFile?: (fields: Record<string, unknown>) => void;
  maxBytes?: number;
  /** Any number of files, under any fields. */
  several?: boolean;
}

/** Refuses by the declared length, before any of the file is stored. */
function requireWithinLimit(
  request: FastifyRequest,
  maxBytes = request.server.context.settings.limits.uploadBytes,
): void {
  if (Number(request.headers["content-length"]) > maxBytes + FORM_BYTES) throw uploadTooLarge(maxBytes);
}

/** Streams a request's one file to the use case, and gives it the other fields wherever they stand. */
export function receiveUpload(request: FastifyRequest, maxBytes?: number): Receive {
  return async (keep) => {
    requireWithinLimit(request, maxBytes);
    return nestFields(await readParts(request, keep, { maxBytes }));
  };
}

async function readParts(
  request: FastifyRequest,
  keep: Keep,
  { beforeFile, several, maxBytes = request.server.context.settings.limits.uploadBytes }: Reading,
): Promise<Record<string, unknown>> {
  if (!request.isMultipart()) {
    throw new Refusal(
      415,
      "unsupported-media-type",
      "Send multipart/form-data with the field `file`, as `curl -F file=@run.tsv` does.",
    );
  }
  // The parser listens for the request's end only from now on, and would wait for ever for one that is past.
  if (request.raw.destroyed) throw brokenForm();

  const fields: Record<string, unknown> = Object.create(null);
  let kept = false;
  // One byte over the limit gets through, so that the store sees the excess and never keeps a cut file.
  const limits = { fileSize: maxBytes + 1, ...(several && { parts: PARTS_WITH_SEVERAL_FILES }) };
  const parts = request.parts({ limits })[Symbol.asyncIterator]();
  for (;;) {
    const { done, value: part } = await parts.next().catch((error: { statusCode?: number }) => {
      throw error.statusCode ? error : brokenForm();
    });
    if (done) return fields;
    if (part.type === "field") {
      if (part.valueTruncated)
        throw invalid(
          part.fieldname,
          "This field is too long. A file needs a file name, as `-F file=@run.tsv` gives it.",
        );
      fields[part.fieldname] = part.value;
    } else if (!several && (part.fieldname !== "file" || kept)) {
      throw invalid("file", "Send one file, as the multipart field `file`.");
    } else if (part.filename) {
      beforeFile?.(fields);
      await keep(part.filename, blamingTheRequest(part.file), part.fieldname);
      kept = true;
    } else {
      // What a browser sends when no file was chosen.
      part.file.resume();
    }
  }
}

/** Reads as far as the file, which waits for `receive`. So a form can be judged, and shown again, without its file. */
export async function openUpload(
  request: FastifyRequest,
  several = false,
): Promise<{ fields: Record<string, unknown>; receive: ReceiveFiles }> {
  let giveKeep: (keep: Keep) => void;
  const given = new Promise<Keep>((resolve) => {
    giveKeep = resolve;
  });
  return new Promise((resolve, reject) => {
    const receive: ReceiveFiles = async (keep) => {
      requireWithinLimit(request);
      giveKeep(keep);
      return whole.then(nestFields);
    };
    const opened = (fields: Record<string, unknown>): void => resolve({ fields: { ...fields }, receive });
    const whole = readParts(request, async (...file) => (await given)(...file), { beforeFile: opened, several });
    whole.then(opened, reject);
  });
}
