import { isUnavailable } from "@goldrun/backends";
import { Refusal } from "@goldrun/platform";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";

export interface Answer {
  status: number;
  code: string;
  message: string;
  more: Refusal["more"];
}

const CODES: Record<number, string> = {
  403: "forbidden",
  404: "not-found",
  413: "too-large",
  415: "unsupported-media-type",
};

function answerFor(error: unknown, request: FastifyRequest): Answer {
  if (error instanceof Refusal) return error;
  const { statusCode: status = 500, message } = error as FastifyError;
  if (request.raw.errored || request.raw.readableAborted) {
    return {
      status: 400,
      code: "incomplete-request",
      message: "The request ended before all of it had come.",
      more: {},
    };
  }
  if (isUnavailable(error)) {
    request.log.error({ err: error }, "A back end is unavailable");
    return {
      status: 503,
      code: "unavailable",
      message: "The site cannot reach its storage. It is safe to try again.",
      more: { retryAfter: 5 },
    };
  }
  if (status >= 400 && status < 500) return { status, code: CODES[status] ?? "invalid-request", message, more: {} };
  request.log.error({ err: error }, "A request failed");
  return {
    status: 500,
    code: "internal",
    message: `Something went wrong on the site. Quote ${request.id} to its administrator.`,
    more: {},
  };
}

/** The one place where a failure becomes a status, for REST and pages alike. The caller writes the body. */
export function refuse(error: unknown, request: FastifyRequest, reply: FastifyReply): Answer {
  const answer = answerFor(error, request);
  reply.code(answer.status);
  if (answer.more.retryAfter) reply.header("retry-after", answer.more.retryAfter);
  // A client that is still sending reads the answer only if the rest of its upload has somewhere to go.
  request.raw.unpipe().resume();
  return answer;
}
