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
    const worker = await spawnWorker(env);
    started.push({ stop: remove }, served, worker);
    const workloads = new Workloads(bench, served, await served.administrator());
    // First, since SeaweedFS stalls on one of its early puts.
    await workloads.largeUploads();
    await workloads.verdicts();
    await workloads.rescoring();
    await workloads.leaderboard();
    await workloads.deadline("the deadline, one worker", false);
    const second = await spawnWorker(env);
    started.push(second);
    await workloads.deadline("the deadline, two workers", false);

    const correct = await workloads.largeCorrection();
    await Promise.all([worker.stop(), second.stop()]);
    for (const workers of ["one worker", "two workers"]) {
      started.push(await spawnWorker({ ...env, GOLDRUN_WORKER_CONCURRENCY: "1" }));
      // The first time warms the new one.
      await correct();
      await bench.measured(`100 runs of 30,000 rows again, ${workers} of one sandbox, a run`, await correct());
    }
  } finally {
    for (const part of started.reverse()) await part.stop();
  }
}
