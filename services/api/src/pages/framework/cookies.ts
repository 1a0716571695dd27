import type { CookieSerializeOptions } from "@fastify/cookie";
import type { FastifyReply, FastifyRequest } from "fastify";

type Name = "sign-in" | "forms" | "message";

function isSecure(request: FastifyRequest): boolean {
  return request.server.context.settings.publicUrl?.startsWith("https:") ?? request.protocol === "https";
}

/** With `__Host-`, a neighbouring host of the same university cannot plant one. */
const fullName = (request: FastifyRequest, name: Name): string =>
  `${isSecure(request) ? "__Host-" : ""}goldrun-${name}`;

function attributes(request: FastifyRequest): CookieSerializeOptions {
  return { path: "/", httpOnly: true, sameSite: "lax", secure: isSecure(request) };
}

export function readCookie(request: FastifyRequest, name: Name): string | undefined {
  return request.cookies?.[fullName(request, name)] || undefined;
}

export function writeCookie(reply: FastifyReply, name: Name, value: string, maxAge?: number): void {
  reply.setCookie(fullName(reply.request, name), value, { ...attributes(reply.request), maxAge });
}

export function clearCookie(reply: FastifyReply, name: Name): void {
  reply.clearCookie(fullName(reply.request, name), attributes(reply.request));
}
