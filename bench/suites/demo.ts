import { spawnDemo } from "../../test/site/command.ts";
import type { Bench } from "../harness.ts";

export default async function demo(bench: Bench): Promise<void> {
  await bench.work("goldrun demo, until it is ready", async () => (await spawnDemo()).stop("SIGHUP"), {
    goal: { seconds: 15 },
  });
}
