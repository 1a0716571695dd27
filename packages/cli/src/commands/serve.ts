import type { Command } from "commander";
import { example, parsePort } from "./shared-options.ts";

export function addServeCommands(program: Command): void {
  program
    .command("serve")
    .description("host a site: pages, REST and a worker, in one process and one folder")
    .option("--data <dir>", "the data folder (default: GOLDRUN_DATA, or ./goldrun-data)")
    .option("--port <n>", "the port; 0 takes a free one", parsePort, 8080)
    .option("--host <h>", "the address to listen on", "127.0.0.1")
    .option("--backup-dir <dir>", "take a backup into this folder every six hours, and prune old ones")
    .option("--admin-link", "print a password link for each administrator, when none can sign in")
    .option("--no-worker", "leave the scoring to `goldrun worker`")
    .addHelpText("after", example("serve --data ./goldrun-data --port 8080"))
    .action(async (options) => (await import("../site/serve.ts")).serve(options));

  program
    .command("worker")
    .description("score runs for a site whose database is a server")
    .option("--data <dir>", "the site's data folder, where its blobs are not in S3")
    .option("--health-port <n>", "answer GET /healthz on this port of loopback, for a health check", parsePort)
    .addHelpText("after", "\nExample:\n  DATABASE_URL=postgres://goldrun@localhost/goldrun goldrun worker")
    .action(async (options) => (await import("../site/work.ts")).work(options));
}
