import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Client } from "./site/client.ts";
import { actingAs, goldrunJson, spawnDemo, spawnServe } from "./site/command.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd });

async function tarball(folder: string) {
  await run(ROOT, "npm", "pack", "--pack-destination", folder);
  return join(folder, (await readdir(folder)).find((name) => name.endsWith(".tgz")) as string);
}

/** npm clones it, so this tries the last commit and not the working tree. */
const gitUrl = async () => `git+${pathToFileURL(ROOT)}`;

const USER_CODE = `import { type Report, score } from "goldrun/scoring";
const bytes = Uint8Array.from("filename\\tlabel\\tstart\\tend\\nd\\tSINTOMA\\t0\\t3\\n", (letter) => letter.charCodeAt(0));
const report: Report = score({ as: "symptemist/ner", gold: { name: "g.tsv", bytes }, run: { name: "r.tsv", bytes } });
// @ts-expect-error The types are real ones, which know that gold is needed.
export const wrong = () => score({ as: "symptemist/ner" });
console.log(report.metrics?.f1);
`;

describe.each([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])("installed outside the checkout from %s", (_from, sourceIn) => {
  let folder: string;
  let project: string;
  const installed = (path = "") => join(project, "node_modules/goldrun", path);
  const bin = () => join(project, "node_modules/.bin/goldrun");

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), "goldrun-installed-"));
    project = join(folder, "a project");
    await mkdir(project);
    await writeFile(join(project, "package.json"), '{ "private": true, "type": "module" }');
    await run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", await sourceIn(folder));
  });
  afterAll(() => rm(folder, { recursive: true, force: true }));

  test("it holds only what it needs, and the licences of what it bundles", async () => {
    const files = await readdir(installed(), { recursive: true });
    const needed = /^(?:dist|examples|migrations|node_modules)(?:\/|$)|^(?:package\.json|LICENSE|README\.md)$/;
    expect(files.filter((path) => !needed.test(path))).toEqual([]);
    expect(
      files.filter((path) => /^(?!node_modules).*(?:\.test\.|\.map$|snapshot|(?<!\.d)\.tsx?$)/.test(path)),
    ).toEqual([]);
    const licences = await readFile(installed("dist/THIRD-PARTY-LICENSES.txt"), "utf8");
    for (const library of ["fastify", "commander", "drizzle-orm", "@aws-sdk/client-s3"])
      expect(licences).toMatch(new RegExp(`^${library} \\d`, "m"));
    expect((await run(project, bin(), "--version")).stdout).toMatch(/^\d+\.\d+\.\d+/);
  });

  test("serve takes a run and scores it", async () => {
    const site = await spawnServe({ GOLDRUN_DATA: join(folder, "data") }, [], bin());
    onTestFinished(async () => void (await site.stop()));
    const organizer = { ...actingAs(await site.administrator()), bin: bin() };
    await goldrunJson(["task", "push", installed("examples/symptoms")], organizer);
    await goldrunJson(["task", "open", "symptoms"], organizer);
    const team = { ...actingAs(await site.team("symptoms", "alder")), bin: bin() };
    const submitted = await goldrunJson(
      ["submit", "symptoms/ner", installed("examples/symptoms/samples/good.tsv")],
      team,
    );
    expect(submitted).toMatchObject({ status: "accepted", result: { metrics: { tp: 21, fp: 2, fn: 5 } } });
  });

  test("the demo starts, with its pages", async () => {
    const demo = await spawnDemo({ bin: bin(), cwd: project });
    onTestFinished(async () => void (await demo.stop()));
    const { body } = await new Client(demo.url).get(`/tasks/${demo.finishedTask}/subtasks/entities/leaderboard`);
    expect(body.rows).toHaveLength(12);
    const stylesheet = /href="([^"]+\.css[^"]*)"/.exec(await (await fetch(demo.url)).text())?.[1];
    expect((await fetch(`${demo.url}${stylesheet}`)).status).toBe(200);
  });

  test("goldrun/scoring imports, with its types", async () => {
    await writeFile(join(project, "use.ts"), USER_CODE);
    await run(project, join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "use.ts");
    expect((await run(project, process.execPath, "use.js")).stdout.trim()).toBe("1");
  });
});

// npm cannot do this in one step: under `--global` it installs none of the clone's dependencies, and leaves a link to
// the clone, which it then removes.
test("installed globally from a git URL, by way of `npm pack`, it runs the demo", async () => {
  const folder = await mkdtemp(join(tmpdir(), "goldrun-global-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const packed = (await run(folder, "npm", "pack", "--silent", "--prefer-offline", await gitUrl())).stdout.trim();
  await run(folder, "npm", "install", "--global", "--prefix", folder, "--prefer-offline", "--engine-strict", packed);
  const demo = await spawnDemo({ bin: join(folder, "bin/goldrun"), cwd: folder });
  expect((await fetch(demo.url).finally(() => demo.stop())).status).toBe(200);
});
