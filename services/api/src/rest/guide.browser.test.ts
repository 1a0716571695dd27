// It needs no browser, but curl and Python, which `npm test` may not ask for.
import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sha256 } from "../../../../test/site/client.ts";
import { spawnDemo } from "../../../../test/site/command.ts";

const guide = readFileSync("docs/api.md", "utf8");
const folder = mkdtempSync(join(tmpdir(), "goldrun-guide-"));
let demo: Awaited<ReturnType<typeof spawnDemo>>;

beforeAll(async () => {
  demo = await spawnDemo();
});

afterAll(async () => {
  await demo?.stop();
  rmSync(folder, { recursive: true });
});

function runAsPrinted(language: "sh" | "python", sample: string, token = demo.team.token) {
  const printed = guide.split(`\`\`\`${language}\n`)[1]?.split("```")[0] as string;
  copyFileSync(join(demo.samples, sample), join(folder, "run.tsv"));
  const env = { PATH: process.env.PATH, GOLDRUN_URL: demo.url, GOLDRUN_TOKEN: token };
  return promisify(execFile)(language === "sh" ? "sh" : "python3", ["-c", printed], { cwd: folder, env });
}

test("the guide's curl uploads a run, and gets the answer that the guide shows", async () => {
  const run = JSON.parse((await runAsPrinted("sh", "good.tsv")).stdout);
  expect(run).toMatchObject({ name: "crf", status: "accepted", timing: "on-time", problems: [] });
  expect(run.result.metrics.f1).toBeCloseTo(0.857, 3);
});

test("the guide's Python uploads a run byte for byte, and fails on a rejection or a refusal", async () => {
  const { stdout } = await runAsPrinted("python", "with-warnings.tsv");
  expect(stdout).toContain(`accepted ${sha256(readFileSync(join(folder, "run.tsv")))}`);
  await expect(runAsPrinted("python", "missing-column.tsv")).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^run\.tsv:1: .*\nrejected /),
  });
  await expect(runAsPrinted("python", "good.tsv", "wrong")).rejects.toMatchObject({
    stderr: expect.stringContaining("bad-token"),
  });
});
