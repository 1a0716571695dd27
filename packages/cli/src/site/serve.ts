import { readSettings } from "@goldrun/backends";
import { startSite } from "./start-site.ts";
import { untilStopped } from "./until-stopped.ts";

export async function serve({
  data,
  host,
  port,
  worker,
}: {
  data?: string;
  host: string;
  port: number;
  worker: boolean;
}): Promise<void> {
  const site = await startSite(readSettings(process.env, { data }), { listen: { host, port }, worker });
  console.log(`goldrun is serving at ${site.url}`);
  if (site.setUpLink) {
    console.log(`To become its administrator, open this link. It works once, within a day:\n\n  ${site.setUpLink}\n`);
  }
  await untilStopped(site);
}

export async function work({ data }: { data?: string }): Promise<void> {
  const site = await startSite(readSettings(process.env, { data }), { worker: true });
  console.log("goldrun is waiting for work");
  await untilStopped(site);
}
