import { once } from "node:events";
import { createServer } from "node:http";
import { readSettings } from "@goldrun/backends";
import { isReady } from "@goldrun/platform";
import { listenFault } from "./start-faults.ts";
import { type Site, startSite } from "./start-site.ts";
import { untilStopped } from "./until-stopped.ts";

async function answerHealthChecks(site: Site, port: number): Promise<void> {
  const address = { host: "127.0.0.1", port };
  const server = createServer(async (_request, response) => {
    response.writeHead((await isReady(site.context)) ? 200 : 503, { connection: "close" }).end();
  });
  try {
    await once(server.listen(address).unref(), "listening");
  } catch (error) {
    await site.close();
    throw listenFault(error as Error, address, "--health-port");
  }
}

export async function work({ data, healthPort }: { data?: string; healthPort?: number }): Promise<void> {
  const settings = readSettings(process.env, { data });
  const site = await startSite(settings, { worker: true });
  if (healthPort) await answerHealthChecks(site, healthPort);
  if (!settings.databaseUrl) {
    site.context.log.warn({ data: settings.dataFolder }, "DATABASE_URL is not set, so no API can reach this worker");
  }
  console.log("goldrun is waiting for work");
  await untilStopped(site);
}
