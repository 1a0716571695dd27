import cookie from "@fastify/cookie";
import formbody from "@fastify/formbody";
import { Download, download, notFound } from "@goldrun/platform";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { sendDownload } from "../../http/downloads.ts";
import { type Answer, refuse } from "../../http/refusals.ts";
import { allUseCases } from "../../rest/rest.ts";
import { to } from "../addresses.ts";
import { ErrorPage } from "../components/error-page.tsx";
import * as listed from "../pages.ts";
import { type Form, localPath, type Outcome, type Page, Redirect, redirect } from "./page.ts";
import { render } from "./render.tsx";
import { type Refused, Visit } from "./visit.ts";

/** Each of REST's downloads, for a browser that is signed in. */
const downloads = allUseCases
  .filter((useCase) => useCase.output === download && useCase.route.startsWith("GET "))
  .map(
    (useCase): Page => ({
      path: to.download(useCase.route.slice("GET ".length)),
      guard: useCase,
      show: (visit) => visit.call(useCase) as Promise<Download>,
    }),
  );

async function send(visit: Visit, outcome: Outcome): Promise<FastifyReply> {
  const { reply } = visit;
  if (outcome instanceof Download) return sendDownload(reply, outcome);
  if (outcome instanceof Redirect) {
    visit.leaveMessage(outcome);
    return reply.redirect(outcome.to, 303);
  }
  const html = Buffer.isBuffer(outcome) ? outcome : await render(visit, outcome);
  return reply.type("text/html; charset=utf-8").send(html);
}

/** Where to come back to after signing in. A form cannot be sent again, so that is the page which held it. */
function wayBack({ method, url, headers: { referer = "" } }: FastifyRequest): string {
  if (method !== "POST") return url;
  const from = URL.canParse(referer) ? new URL(referer) : undefined;
  return localPath(from && from.pathname + from.search);
}

async function explain(visit: Visit, answer: Answer, from?: Page): Promise<Outcome> {
  if (answer.code === "not-signed-in") return redirect(to.signIn(wayBack(visit.request)));
  if (from && answer.code !== "stale-form") {
    // A `Refusal` is an error, whose message a spread does not copy.
    const errors = (answer.more.errors ?? []) as Refused["errors"];
    visit.refused = { ...answer, message: answer.message, errors, placed: new Set() };
    try {
      const again = await from.show(visit);
      return again instanceof Redirect ? redirect(again.to, answer.message, "danger") : again;
    } catch (err) {
      visit.request.log.info({ err }, "A refused form could not be shown again");
      visit.refused = undefined;
    }
  }
  return <ErrorPage answer={answer} back={visit.request.method === "POST" ? wayBack(visit.request) : undefined} />;
}

async function answer(request: FastifyRequest, reply: FastifyReply, route: Page | Form): Promise<FastifyReply> {
  const visit = new Visit(request, reply);
  try {
    await visit.recognize();
    if ("show" in route) return await send(visit, await route.show(visit));
    await visit.readForm(route.severalFiles);
    const outcome = await route.submit(visit);
    // A file that the form had no use for.
    request.raw.unpipe().resume();
    return await send(visit, outcome);
  } catch (error) {
    return send(visit, await explain(visit, refuse(error, request, reply), "from" in route ? route.from : undefined));
  }
}

/** Reached before any route's own code, as by a body that cannot be parsed. */
function answerFailure(error: unknown, request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
  return answer(request, reply, { path: request.url, guard: "anyone", show: () => Promise.reject(error) });
}

export async function servePages(app: FastifyInstance): Promise<void> {
  await app.register(cookie);
  await app.register(formbody);
  app.setErrorHandler(answerFailure);
  app.setNotFoundHandler((request, reply) => answerFailure(notFound("page at this address"), request, reply));
  for (const route of [...Object.values<Page | Form>(listed), ...downloads]) {
    app.route({
      method: "show" in route ? "GET" : "POST",
      url: route.path,
      config: { access: route.guard === "anyone" ? route.guard : route.guard.access.name },
      handler: (request, reply) => answer(request, reply, route),
    });
  }
}
