import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, readdirSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { goldrun } from "../../../../test/site/command.ts";
import { zipOf } from "../../../../test/site/invented-task.ts";
import { scratchFolder } from "../../../../test/site/scratch-folder.ts";
import { payloadAt } from "./payload.ts";
import { proxyFor } from "./proxy.ts";
import { SiteClient } from "./site-client.ts";

type Step = (request: IncomingMessage, response: ServerResponse) => unknown;

/** A server that misbehaves to order: each request gets the next step. */
async function scriptedSite(...steps: Step[]) {
  vi.spyOn(console, "error").mockReturnValue();
  const tokens: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    tokens.push(request.headers.authorization);
    steps.shift()?.(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, server, tokens, client: new SiteClient(url, "secret") };
}

const answer =
  (value: object, status = 200, headers = {}): Step =>
  (_request, response) => {
    const type = status < 400 ? "application/json" : "application/problem+json";
    response.writeHead(status, { "content-type": type, ...headers }).end(JSON.stringify({ status, ...value }));
  };

test("an upload that is cut off is sent again, whole", async () => {
  const content = randomBytes(3_000_000);
  const { client } = await scriptedSite(
    (request) => request.once("data", () => request.socket.destroy()),
    async (request, response) => answer({ whole: (await buffer(request)).includes(content) })(request, response),
  );
  const file = await payloadAt(scratchFolder().write("run.tsv", content));
  expect(await client.upload("/runs", file)).toMatchObject({ whole: true });
});

test.each([429, 503])("a %i is tried again", async (status) => {
  const { client } = await scriptedSite(answer({ code: "busy" }, status), answer({ done: true }));
  expect(await client.get("/tasks")).toMatchObject({ done: true });
});

test.each([
  [409, {}, 1],
  [429, { "retry-after": "900" }, 3],
])("a %i with %j is not", async (status, headers, exitCode) => {
  const { client, tokens } = await scriptedSite(answer({ code: "no", detail: "No." }, status, headers));
  await expect(client.get("/tasks")).rejects.toMatchObject({ message: "No. [no]", exitCode });
  expect(tokens).toHaveLength(1);
});

test("a file that changes while it is sent never arrives whole", async () => {
  const { client } = await scriptedSite((request) => request.resume());
  const path = scratchFolder().write("run.tsv", "first");
  const file = await payloadAt(path);
  appendFileSync(path, " and more");
  await expect(client.upload("/runs", file)).rejects.toThrow("changed while it was being sent");
});

test("no redirect is followed", async () => {
  const other = await scriptedSite(answer({}));
  const { client } = await scriptedSite(answer({}, 307, { location: other.url }));
  await expect(client.get("/tasks")).rejects.toThrow(`redirects to ${other.url}`);
  expect(other.tokens).toEqual([]);
});

test("a token goes only to the site that issued it", async () => {
  const [issuer, other] = [await scriptedSite(answer({ token: "saved" })), await scriptedSite(answer({ tasks: [] }))];
  const config = { XDG_CONFIG_HOME: scratchFolder().path };
  const login = await goldrun(["login", issuer.url, "--email", "a@example.org"], { env: config, input: "password" });
  expect(login.status).toBe(0);
  await goldrun(["runs"], { env: { ...config, GOLDRUN_URL: other.url } });
  expect(other.tokens).toEqual([undefined]);
  const homeless = await goldrun(["runs"], { env: { ...config, GOLDRUN_TOKEN: "of-another-site" } });
  expect(homeless).toMatchObject({ status: 2, stderr: expect.stringContaining("Set GOLDRUN_URL too") });
  expect(issuer.tokens).toEqual([undefined]);
});

describe("with a proxy variable set", () => {
  afterEach(() => void vi.unstubAllEnvs());
  /** The lower-case names come first, so the tester's own play no part. */
  const setProxy = (address: string, except = "other.invalid") => {
    for (const name of ["http_proxy", "https_proxy"]) vi.stubEnv(name, address);
    vi.stubEnv("no_proxy", except);
  };

  test("an upload to an http site goes to the proxy, whole", async () => {
    const content = randomBytes(1_000_000);
    const proxy = await scriptedSite(async (request, response) =>
      answer({ asked: request.url, whole: (await buffer(request)).includes(content) })(request, response),
    );
    setProxy(proxy.url);
    const file = await payloadAt(scratchFolder().write("run.tsv", content));
    const answered = await new SiteClient("http://tasks.invalid").upload("/runs", file);
    expect(answered).toMatchObject({ asked: "http://tasks.invalid/api/v1/runs", whole: true });
  });

  test("an https site is asked for as a tunnel, with no token, and a refusal names the proxy but not its password", async () => {
    const proxy = await scriptedSite();
    const asked: unknown[] = [];
    proxy.server.on("connect", ({ url, headers }, socket) => {
      asked.push(url, headers["proxy-authorization"], headers.authorization);
      socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    });
    const env = { GOLDRUN_URL: "https://tasks.invalid", GOLDRUN_TOKEN: "secret" };
    const { stderr } = await goldrun(["runs"], {
      env: { ...env, HTTPS_PROXY: proxy.url.replace("//", "//me:p%40ss@") },
    });
    expect(asked).toEqual(["tasks.invalid:443", `Basic ${btoa("me:p@ss")}`, undefined]);
    expect(stderr).toContain(`https://tasks.invalid through the proxy ${proxy.url} answered 407`);
  });

  test("a site on loopback or in NO_PROXY is reached directly", async () => {
    const [proxy, site] = [await scriptedSite(), await scriptedSite(answer({ done: true }))];
    setProxy(proxy.url, "localhost,.campus.invalid");
    expect(await site.client.get("/tasks")).toMatchObject({ done: true });
    for (const host of ["tasks.campus.invalid", "tasks.localhost", "[::1]"])
      expect(proxyFor(new URL(`https://${host}`))).toBeUndefined();
  });

  test.each([
    ["127.0.0.1:3128", "http://127.0.0.1:3128"],
    ["https://127.0.0.1:3128/", "https://127.0.0.1:3128"],
  ])("%s is the proxy %s", (address, origin) => {
    setProxy(address);
    expect(proxyFor(new URL("https://tasks.invalid"))?.origin).toBe(origin);
  });

  test.each(["socks5://me:secret@127.0.0.1:1", "http://me:secret@"])("%s is refused, and not quoted", (address) => {
    setProxy(address);
    expect(() => proxyFor(new URL("https://tasks.invalid"))).toThrow(/^Set HTTPS_PROXY to an HTTP proxy(?!.*secret)/);
  });
});

test("download --unzip leaves no folder that it could not unpack whole", async () => {
  const { url } = await scriptedSite(
    answer({ slug: "t", phases: [] }),
    answer({ downloads: [{ kind: "file", subtask: null, phase: null, name: "a.zip", path: "/f" }] }),
    (_request, response) => response.end(zipOf({ b: "a file", "b/c": "and a folder of the same name" })),
  );
  const folder = scratchFolder();
  const { status } = await goldrun(["download", "t", "--unzip"], { cwd: folder.path, env: { GOLDRUN_URL: url } });
  expect([status, readdirSync(folder.at("t"))]).toEqual([2, ["a.zip"]]);
});

test("download keeps every name from a site or a zip inside its folder, and never keeps half a file", async () => {
  const zip = zipOf({ "../../up.txt": "a", "/root.txt": "b", "..\\win.txt": "c", ".git/config": "d", "NUL.txt": "e" });
  const listed = (name: string, subtask: string | null = null) => ({
    kind: "file",
    subtask,
    phase: null,
    name,
    path: "/f",
  });
  const { url } = await scriptedSite(
    answer({ slug: "../task", phases: [] }),
    answer({ downloads: [listed("../.profile", ".."), listed("a.zip"), listed("A.ZIP\x1b")] }),
    (_request, response) => response.write("half", () => response.destroy()),
    (_request, response) => response.end("whole"),
    (_request, response) => response.end(zip),
    (_request, response) => response.end("other"),
  );
  const folder = scratchFolder();
  folder.write("a/b/here", "");
  const { status } = await goldrun(["download", "t", "--unzip"], { cwd: folder.at("a/b"), env: { GOLDRUN_URL: url } });
  expect(status).toBe(0);
  const entries = readdirSync(folder.path, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const inTask = ["A.ZIP_", "__/_._.profile", "a.zip", "a/_NUL.txt", "a/__/__/up.txt", "a/__/win.txt", "a/root.txt"];
  expect(entries.map(({ parentPath, name }) => `${parentPath}/${name}`).sort()).toEqual(
    [...inTask.map((name) => `_._task/${name}`), "here"].map((name) => folder.at(`a/b/${name}`)),
  );
  expect(folder.read("a/b/_._task/__/_._.profile")).toBe("whole");
});
