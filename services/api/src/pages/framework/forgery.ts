import Tokens from "@fastify/csrf";
import { Refusal } from "@goldrun/platform";
import type { FastifyReply, FastifyRequest } from "fastify";
import { readCookie, writeCookie } from "./cookies.ts";

const tokens = Tokens();

/** A form's token is tied to the sign-in. Only a visitor who is shown a form gets a cookie for it. */
const secretOf = (request: FastifyRequest): string | undefined =>
  readCookie(request, "sign-in") ?? readCookie(request, "forms");

export function issueFormToken(reply: FastifyReply): string {
  const known = secretOf(reply.request);
  const secret = known ?? tokens.secretSync();
  if (!known) writeCookie(reply, "forms", secret);
  return tokens.create(secret);
}

const isFromAnotherSite = ({ headers }: FastifyRequest): boolean =>
  headers["sec-fetch-site"] === "cross-site" || headers["sec-fetch-site"] === "same-site";

export function requireFormToken(request: FastifyRequest, token: unknown): void {
  const secret = secretOf(request);
  if (secret && typeof token === "string" && tokens.verify(secret, token) && !isFromAnotherSite(request)) return;
  throw new Refusal(
    403,
    "stale-form",
    "This form is out of date or came from another site, so nothing was changed. Open its page again and send it from there. Cookies must be on.",
  );
}
