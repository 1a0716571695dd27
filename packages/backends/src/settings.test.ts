import { resolve } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "./settings.ts";

test("with nothing set, a site is embedded and has the stated limits", () => {
  const settings = readSettings({ DATABASE_URL: "", SMTP_URL: "" });
  expect(settings).toMatchObject({ dataFolder: resolve("goldrun-data"), rateLimit: true, trustProxy: false });
  expect(settings.databaseUrl ?? settings.redisUrl ?? settings.s3 ?? settings.smtpUrl).toBeUndefined();
  expect(settings.limits).toMatchObject({ uploadBytes: 200e6, rows: 5_000_000, teamBytes: 2e9 });
  expect(JSON.parse(JSON.stringify(settings))).toEqual(settings);
});

test("the flag wins over GOLDRUN_DATA", () => {
  expect(readSettings({ GOLDRUN_DATA: "/a" }, { data: "/b" }).dataFolder).toBe(resolve("/b"));
});

test("values are tidied for their users", () => {
  const settings = readSettings({
    GOLDRUN_PUBLIC_URL: "https://Tasks.example.org/",
    GOLDRUN_TRUST_PROXY: "loopback, 10.0.0.0/8",
    GOLDRUN_LIMIT_LINE_MB: "2",
  });
  expect(settings).toMatchObject({
    publicUrl: "https://tasks.example.org",
    mailFrom: "goldrun <goldrun@tasks.example.org>",
    trustProxy: ["loopback", "10.0.0.0/8"],
    limits: { lineBytes: 2e6 },
  });
});

test.each([
  [{ DATABASE_URL: "mysql://me:secret@localhost" }, "DATABASE_URL must be a URL"],
  [{ REDIS_URL: "localhost:6379" }, "REDIS_URL must be a URL"],
  [{ GOLDRUN_PUBLIC_URL: "example.org" }, "GOLDRUN_PUBLIC_URL must be a URL"],
  [{ GOLDRUN_PUBLIC_URL: "https://example.org/tasks" }, "GOLDRUN_PUBLIC_URL must have no path"],
  [{ SMTP_URL: "smtp://me:secret@localhost" }, "GOLDRUN_PUBLIC_URL must be set when SMTP_URL is"],
  [{ S3_ENDPOINT: "http://localhost", S3_BUCKET: "runs" }, "AWS_ACCESS_KEY_ID must be set"],
  [{ GOLDRUN_ADMIN_PASSWORD: "secret" }, "GOLDRUN_ADMIN_EMAIL must be set"],
  [{ GOLDRUN_ADMIN_EMAIL: "a@example.org", GOLDRUN_ADMIN_PASSWORD: "secret" }, "PASSWORD must have at least 8"],
  [{ GOLDRUN_RATE_LIMIT: "false" }, "GOLDRUN_RATE_LIMIT must be on or off"],
  [{ GOLDRUN_TRUST_PROXY: "true" }, "GOLDRUN_TRUST_PROXY must list"],
  [{ GOLDRUN_LIMIT_ROWS: "1,000" }, "GOLDRUN_LIMIT_ROWS must be a whole number"],
  [{ GOLDRUN_WORKER_SLOW_SECONDS: "9999999" }, "GOLDRUN_WORKER_SLOW_SECONDS must be"],
  [{ GOLDRUN_LIMIT_UPLOAD: "1" }, "GOLDRUN_LIMIT_UPLOAD is not a setting"],
])("%j is refused by name, without its value", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
  expect(() => readSettings(env)).not.toThrow("secret");
});
