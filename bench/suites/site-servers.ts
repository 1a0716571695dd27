import { freshEnvironment } from "@goldrun/backends/testing";
import { startServers } from "../../test/servers.ts";
import { spawnServe, spawnWorker } from "../../test/site/command.ts";
import type { Bench } from "../harness.ts";
import { LOGGING } from "../site/measures.ts";
import { Workloads } from "../site/workloads.ts";

export default async function siteOnServers(bench: Bench): Promise<void> {
  const servers = await startServers();
  const started: { stop(): Promise<unknown> }[] = [servers];
  try {
    const { env, remove } = await freshEnvironment("servers", servers.addresses);
    const served = await spawnServe({ ...env, ...LOGGING }, ["--no-worker"]);
    started.push({ stop: remove }, served, await spawnWorker(env));
    const workloads = new Workloads(bench, served, await served.administrator());
    // First, since SeaweedFS stalls on one of its early puts.
    await workloads.largeUploads();
    await workloads.verdicts();
    await workloads.rescoring();
    await workloads.leaderboard();
    const withOne = await workloads.deadline("the deadline, one worker", false);
    started.push(await spawnWorker(env));
    const withTwo = await workloads.deadline("the deadline, two workers", false);
    bench.note(`A second worker multiplies the runs scored in a second by ${(withOne / withTwo).toFixed(2)}.`);
  } finally {
    for (const part of started.reverse()) await part.stop();
  }
}
