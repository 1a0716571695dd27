import {
  authenticate,
  type Caller,
  callUseCase,
  Download,
  notFound,
  Refusal,
  type UseCase,
  useCases,
} from "@goldrun/platform";
import type { FastifyInstance, FastifyRequest, HTTPMethods } from "fastify";
import { sendDownload } from "../http/downloads.ts";
import { nestFields, receiveUpload } from "../http/uploads.ts";
import { describeApi, type OpenApi } from "./openapi.ts";
import { sendProblem } from "./problems.ts";

export const REST_PREFIX = "/api/v1";

export const allUseCases = Object.values(useCases) as unknown as UseCase[];

let described: OpenApi | undefined;

/** Made when it is first asked for, which keeps it out of a site's start. */
export function openApi(): OpenApi {
  described ??= Object.freeze(describeApi(allUseCases, REST_PREFIX));
  return described;
}

/** REST never reads cookies, so it needs no protection from forged requests. */
async function callerOf(request: FastifyRequest): Promise<Caller> {
  const { authorization } = request.headers;
  if (!authorization) return { address: request.ip };
  const token = /^bearer\s+(\S+)\s*$/i.exec(authorization)?.[1];
  const actor = token && (await authenticate(request.server.context, "token", token));
  if (!actor)
    throw new Refusal(
      401,
      "bad-token",
      "This token is unknown, revoked or expired. Send `Authorization: Bearer <token>`.",
    );
  return { actor, address: request.ip };
}

function inputOf({ body = {}, query, params }: FastifyRequest): Record<string, unknown> {
  if (typeof body !== "object" || body === null || Array.isArray(body)) {
    throw new Refusal(400, "invalid-request", "Send a JSON object, with `Content-Type: application/json`.");
  }
  return { ...nestFields(query as Record<string, unknown>), ...body, ...(params as object) };
}

/** A frozen view is a cached one, so its bytes can be kept too. */
const serialized = new WeakMap<object, Buffer>();

function toJson(view: object): Buffer {
  const bytes = serialized.get(view) ?? Buffer.from(JSON.stringify(view));
  if (Object.isFrozen(view)) serialized.set(view, bytes);
  return bytes;
}

export async function rest(app: FastifyInstance): Promise<void> {
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler((request, reply) =>
    sendProblem(notFound(`such route. They are described at ${REST_PREFIX}/openapi.json`), request, reply),
  );
  // Many clients say JSON on every request, with or without a body.
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, body, done) =>
    body === "" ? done(null, {}) : parseJson(request, body, done),
  );
  app.addContentTypeParser<string>(
    ["text/plain", "application/x-www-form-urlencoded"],
    { parseAs: "string" },
    (_request, body, done) => done(null, body === "" ? {} : body),
  );

  app.get("/openapi.json", { config: { access: "anyone" } }, (_request, reply) =>
    reply.type("application/json; charset=utf-8").send(toJson(openApi())),
  );
  for (const useCase of allUseCases) {
    const [method, url] = useCase.route.split(" ") as [HTTPMethods, string];
    app.route({
      method,
      url,
      config: { access: useCase.access.name },
      async handler(request, reply) {
        const view = await callUseCase(
          app.context,
          await callerOf(request),
          useCase,
          inputOf(request),
          receiveUpload(request, useCase.receivesFile && Number.MAX_SAFE_INTEGER),
        );
        if (view instanceof Download) return sendDownload(reply, view);
        const status = typeof useCase.status === "function" ? useCase.status(view) : (useCase.status ?? 200);
        return reply
          .code(status)
          .type("application/json; charset=utf-8")
          .send(toJson(view as object));
      },
    });
  }
}
