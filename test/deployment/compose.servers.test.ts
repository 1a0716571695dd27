import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSettings } from "@goldrun/backends";
import { afterAll, expect, test } from "vitest";
import { findProgram } from "../servers.ts";

const folder = await mkdtemp(join(tmpdir(), "goldrun-compose-"));
afterAll(() => rm(folder, { recursive: true }));
await copyFile("docker-compose.yml", join(folder, "docker-compose.yml"));

const GIVEN = {
  GOLDRUN_PUBLIC_URL: "https://tasks.example.org",
  POSTGRES_PASSWORD: "a",
  REDIS_PASSWORD: "b",
  S3_SECRET_KEY: "c",
};

type Service = { image?: string; ports?: unknown; healthcheck?: unknown; environment: Record<string, string> };

async function servicesWith(variables: object): Promise<Record<string, Service>> {
  await writeFile(
    join(folder, ".env"),
    Object.entries(variables).map((pair) => `${pair.join("=")}\n`),
  );
  const options = { cwd: folder, env: {}, encoding: "utf8", stdio: "pipe" } as const;
  return JSON.parse(execFileSync(findProgram("docker-compose"), ["config", "--format", "json"], options)).services;
}

test("only the proxy is exposed, and every service is pinned and has a health check", async () => {
  const services = Object.entries(await servicesWith(GIVEN));
  expect(services.filter(([, { ports }]) => ports).map(([name]) => name)).toEqual(["proxy"]);
  for (const [, { image, healthcheck }] of services) {
    expect(healthcheck).toBeDefined();
    if (image) expect(image).toMatch(/:\d+\.\d+/);
  }
});

test("goldrun takes the settings that it is given", async () => {
  const { api } = await servicesWith(GIVEN);
  expect(readSettings(api?.environment ?? {})).toMatchObject({
    publicUrl: GIVEN.GOLDRUN_PUBLIC_URL,
    s3: { bucket: "goldrun" },
  });
});

test.each(Object.keys(GIVEN))("%s has no default", async (name) => {
  await expect(servicesWith({ ...GIVEN, [name]: "" })).rejects.toThrow(name);
});
