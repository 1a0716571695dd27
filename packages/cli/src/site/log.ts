import type { Settings } from "@goldrun/backends";
import { type Logger, pino } from "pino";

/** The query layer puts a statement's values in its error's message, and those can be secrets or gold. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code } = error as NodeJS.ErrnoException;
  return {
    type: error.constructor.name,
    code,
    message: "params" in error ? "A query failed" : error.message,
    at: error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).trim(),
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}

const flush = (): void => process.stderr.uncork();
process.on("exit", flush);

/** The lines of one turn of the event loop go out together: a write for each request took a tenth of its time. */
function write(line: string): void {
  if (!process.stderr.writableCorked) {
    process.stderr.cork();
    setImmediate(flush);
  }
  process.stderr.write(line);
}

/** JSON lines on standard error. A request is logged by its route, since its address may hold a single-use secret. */
export function createLog({ logLevel }: Settings): Logger {
  const serializers = {
    err: describeError,
    // At the level `trace` the multipart parser logs these, and they hold every header of the request.
    busboyOptions: () => undefined,
    req: (request: { method: string; ip: string; routeOptions: { url?: string } }) => ({
      method: request.method,
      route: request.routeOptions.url,
      address: request.ip,
    }),
  };
  return pino({ level: logLevel, serializers }, { write });
}
