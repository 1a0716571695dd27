import { freshEnvironment } from "@goldrun/backends/testing";
import { startServers } from "../../test/servers.ts";
import type { Bench } from "../harness.ts";
import { timeEveryFeature } from "../site/every-feature.ts";

export default async function siteFeaturesOnServers(bench: Bench): Promise<void> {
  const { addresses, stop } = await startServers();
  await timeEveryFeature(bench, "features-site-servers", () => freshEnvironment("servers", addresses)).finally(stop);
}
