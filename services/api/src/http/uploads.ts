import { PassThrough, type Readable } from "node:stream";
import { invalid, type Receive, Refusal, uploadTooLarge } from "@goldrun/platform";
import type { FastifyRequest } from "fastify";

/** Room for the other fields and the boundaries, beside the file. */
export const FORM_BYTES = 1_000_000;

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

/**
 * Streams a request's one file to the use case, and gives it the other fields wherever they stand.
 * `beforeFile` sees the fields that came first, and may refuse the file by throwing.
 */
export function receiveUpload(
  request: FastifyRequest,
  beforeFile?: (fields: Record<string, unknown>) => void | Promise<void>,
): Receive {
  return async (keep) => {
    if (!request.isMultipart()) {
      throw new Refusal(
        415,
        "unsupported-media-type",
        "Send multipart/form-data with the field `file`, as `curl -F file=@run.tsv` does.",
      );
    }
    const { uploadBytes } = request.server.context.settings.limits;
    if (Number(request.headers["content-length"]) > uploadBytes + FORM_BYTES) throw uploadTooLarge(uploadBytes);

    const fields: Record<string, unknown> = Object.create(null);
    let kept = false;
    const parts = request.parts()[Symbol.asyncIterator]();
    for (;;) {
      const { done, value: part } = await parts.next().catch((error: { statusCode?: number }) => {
        throw error.statusCode ? error : brokenForm();
      });
      if (done) return nestFields(fields);
      if (part.type === "field") {
        if (part.valueTruncated)
          throw invalid(
            part.fieldname,
            "This field is too long. A file needs a file name, as `-F file=@run.tsv` gives it.",
          );
        fields[part.fieldname] = part.value;
      } else if (part.fieldname !== "file" || kept) {
        throw invalid("file", "Send one file, as the multipart field `file`.");
      } else if (part.filename) {
        await beforeFile?.(fields);
        await keep(part.filename, blamingTheRequest(part.file));
        kept = true;
      } else {
        // What a browser sends when no file was chosen.
        part.file.resume();
      }
    }
  };
}
