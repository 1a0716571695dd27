import { startServers } from "./servers.ts";

/** The global set-up of the "servers" tests. `freshEnvironment` finds the servers through this variable. */
export default async function setup(): Promise<() => Promise<void>> {
  const servers = await startServers();
  process.env.GOLDRUN_TEST_SERVERS = JSON.stringify(servers.addresses);
  return servers.stop;
}
