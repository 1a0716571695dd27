import { createHash, timingSafeEqual } from "node:crypto";
import { type Measure, measureSite, notFound } from "@goldrun/platform";
import type { FastifyInstance } from "fastify";
import { sendProblem } from "./rest/problems.ts";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Prometheus's text format. No label holds a user's text, so none needs escaping. */
function exposition({ name, type, help, samples }: Measure): string {
  const lines = samples.map(({ labels = {}, value }) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}="${text}"`);
    return `goldrun_${name}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}\n`;
  });
  return `# HELP goldrun_${name} ${help}\n# TYPE goldrun_${name} ${type}\n${lines.join("")}`;
}

/** With a token of its own, since a scraper should hold none that can read gold. Without one there is no route. */
export function serveMetrics(app: FastifyInstance): void {
  const { metricsToken } = app.context.settings;
  if (!metricsToken) return;
  const answered = new Map([500, 503].map((status) => [status, 0]));
  app.addHook("onResponse", (_request, { statusCode }, done) => {
    answered.set(statusCode, (answered.get(statusCode) ?? 0) + 1);
    done();
  });

  const options = { config: { access: "metrics-token" }, logLevel: "warn", errorHandler: sendProblem } as const;
  app.get("/metrics", options, async ({ headers }, reply) => {
    if (!timingSafeEqual(digest(headers.authorization ?? ""), digest(`Bearer ${metricsToken}`))) {
      throw notFound("such route, or the token is wrong");
    }
    const responses: Measure = {
      name: "http_responses_total",
      type: "counter",
      help: "This process's answers.",
      samples: [...answered].map(([status, value]) => ({ labels: { status: String(status) }, value })),
    };
    const measures = [...(await measureSite(app.context)), responses];
    return reply.type("text/plain; version=0.0.4; charset=utf-8").send(measures.map(exposition).join(""));
  });
}
