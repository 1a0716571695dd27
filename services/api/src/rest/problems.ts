import { STATUS_CODES } from "node:http";
import type { FastifyReply, FastifyRequest } from "fastify";
import { refuse } from "../http/refusals.ts";

/** RFC 9457. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const { status, code, message, more } = refuse(error, request, reply);
  if (status === 401) reply.header("www-authenticate", "Bearer");
  return reply
    .type("application/problem+json")
    .send({ type: "about:blank", title: STATUS_CODES[status], status, code, detail: message, ...more });
}
