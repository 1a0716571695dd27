import { randomUUID } from "node:crypto";
import multipart from "@fastify/multipart";
import { type Context, isReady } from "@goldrun/platform";
import fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from "fastify";
import { endStalledConnections, releaseConnections } from "./http/connections.ts";
import { securityHeaders } from "./http/security-headers.ts";
import { serveMetrics } from "./metrics.ts";
import { serveAssets } from "./pages/framework/assets.ts";
import { servePages } from "./pages/framework/serve-pages.tsx";
import { sendProblem } from "./rest/problems.ts";
import { REST_PREFIX, rest } from "./rest/rest.ts";

declare module "fastify" {
  interface FastifyInstance {
    context: Context;
    /** Every route, for the test that tries each in every role. */
    routeList: { method: string; url: string; access: string }[];
  }
  interface FastifyContextConfig {
    /** The name of the rule that guards the route. A route without one stops the start. */
    access?: string;
  }
}

export type Api = FastifyInstance;

export async function buildApi(context: Context & { log: FastifyBaseLogger }): Promise<Api> {
  const { trustProxy, limits } = context.settings;
  const app = fastify({
    loggerInstance: context.log,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    trustProxy,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 2000 },
    frameworkErrors: sendProblem,
    // A request that has begun is answered as usual.
    return503OnClosing: false,
  });
  endStalledConnections(app.server, limits.stalledSeconds);
  releaseConnections(app.server, context.stopping);
  app.decorate("context", context);
  app.decorate("routeList", []);
  app.addHook("onRoute", ({ method, url, config }) => {
    if (!config?.access) throw new Error(`${method} ${url} names no access rule`);
    if (method !== "HEAD") app.routeList.push({ method: String(method), url, access: config.access });
  });
  app.addHook("onRequest", (request, reply, done) => {
    // What a person may see changes with the clock, so only a route that knows better lets an answer be kept.
    reply.headers(securityHeaders).header("cache-control", "no-store").header("x-request-id", request.id);
    done();
  });

  // One line for each request. Fastify's own logging writes two.
  app.addHook("onResponse", (req, { statusCode: status, elapsedTime }, done) => {
    req.log.info({ req, status, ms: Math.round(elapsedTime) }, "request");
    done();
  });

  await app.register(multipart, { limits: { fieldSize: 10_000, parts: 100 } });

  app.get("/healthz", { config: { access: "anyone" }, logLevel: "warn" }, async (_request, reply) =>
    (await isReady(context))
      ? { status: "ready" }
      : reply.code(503).header("retry-after", 5).send({ status: "unavailable" }),
  );
  serveMetrics(app);
  await app.register(rest, { prefix: REST_PREFIX });
  await serveAssets(app);
  await app.register(servePages);
  return app;
}
