import { defineConfig, type TestUserConfig } from "vitest/config";

/** A file's suffix says what it needs: `.data` the real corpora, `.browser` Chromium, `.servers` real servers, `.package` the npm registry. */
const tests = (suffix: string) => [`{packages,services,test}/**/*${suffix}.test.{ts,tsx}`];

const project = (name: string, include: string[], more: TestUserConfig = {}) => ({
  extends: true as const,
  test: { name, include, ...more },
});

export default defineConfig({
  oxc: { jsx: { importSource: "preact" } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // Loading the server again for each file would take a third of the time.
    isolate: false,
    projects: [
      project("unit", tests(""), { exclude: [...tests(".{data,browser,servers,package}"), "**/node_modules/**"] }),
      project("data", tests(".data")),
      project("browser", tests(".browser")),
      project("package", tests(".package"), { hookTimeout: 900_000 }),
      // `.site` tests run twice: in "unit" on an embedded site, and here on PostgreSQL, Redis and S3.
      project("servers", [...tests(".{site,servers}"), "test/campaigns/*.test.ts"], {
        env: { GOLDRUN_TEST_SIZE: "servers" },
        globalSetup: "test/shared-servers.ts",
      }),
      // The platform's tests once more, with two APIs and two workers behind the real proxy.
      project("proxied", ["packages/platform/**/*.site.test.ts"], {
        env: { GOLDRUN_TEST_SIZE: "servers", GOLDRUN_TEST_PROXY: "on" },
        globalSetup: "test/shared-servers.ts",
      }),
    ],
  },
});
