import { freshEnvironment } from "@goldrun/backends/testing";
import { spawnServe } from "../../test/site/command.ts";
import type { Bench } from "../harness.ts";
import { LOGGING } from "../site/measures.ts";
import { Workloads } from "../site/workloads.ts";
import { secondsOf } from "../timing.ts";

export default async function site(bench: Bench): Promise<void> {
  const { env, remove } = await freshEnvironment();
  let served = await spawnServe({ ...env, ...LOGGING });
  try {
    const workloads = new Workloads(bench, served, await served.administrator());
    await workloads.deadline("the deadline", true);
    await workloads.verdicts();
    await workloads.verdictsBesideTraining();
    await workloads.rescoring();
    await workloads.leaderboard();
    await workloads.largeUploads();
    await served.stop();
    const start = await secondsOf(async () => {
      served = await spawnServe(env);
    });
    await bench.measured("starting the site again", start, { goal: { units: 80 } });
  } finally {
    await served.stop();
    await remove();
  }
}
