import { join } from "node:path";
import type { FreshEnvironment } from "@goldrun/backends/testing";
import { useCases } from "@goldrun/platform";
import { type Served, spawnServe } from "../../test/site/command.ts";
import { inventCampaign } from "../campaign.ts";
import { Growth, SIZES, type Size } from "../growth.ts";
import type { Bench } from "../harness.ts";
import { LOGGING } from "./measures.ts";
import { pageRoutes } from "./routes.ts";
import { Tour } from "./tour.ts";
import { runWholeCampaign } from "./whole-campaign.ts";

/** It goes first on each site, so that no timing includes compiling the code or starting a sandbox. */
const WARM_UP: Size = { title: "warm-up", documents: 20, teams: 2 };

type NewSite = () => Promise<FreshEnvironment>;

async function onNewSite(newSite: NewSite, act: (env: Record<string, string>) => Promise<void>): Promise<void> {
  const { env, remove } = await newSite();
  await act({ ...env, ...LOGGING }).finally(remove);
}

async function serving(env: Record<string, string>, act: (site: Served) => Promise<void>): Promise<void> {
  const site = await spawnServe(env);
  await act(site).finally(() => site.stop());
}

/** Times a whole campaign, step by step, on a new site for each size. */
export async function timeEveryFeature(bench: Bench, caption: string, newSite: NewSite): Promise<void> {
  const growth = new Growth();
  for (const [index, size] of SIZES.entries()) {
    const campaign = inventCampaign(bench, `campaign-${index}`, size);
    await onNewSite(newSite, (env) =>
      serving(env, async (site) => {
        const pid = site.child.pid as number;
        await runWholeCampaign(
          new Tour(new Growth(), WARM_UP, pid),
          site,
          inventCampaign(bench, `warm-up-${index}`, WARM_UP),
        );
        await runWholeCampaign(new Tour(growth, size, pid), site, campaign);
      }),
    );
    const elsewhere = new Tour(growth, size);
    await onNewSite(newSite, (env) => elsewhere.command(env, "restore", [join(campaign.folder, "site.tar")]));
    await onNewSite(newSite, (env) =>
      serving(env, async (site) =>
        elsewhere.command(await site.administrator(), "task import", [join(campaign.folder, "task.tar")]),
      ),
    );
  }
  const all = [...Object.keys(useCases).map((name) => `REST: ${name}`), ...pageRoutes.map((route) => `page: ${route}`)];
  const untimed = all.filter((feature) => !growth.has(feature)).map((feature) => feature.split(" ")[1]);
  bench.tables.push({
    ...growth.table(caption),
    notes: [`Not timed, or only within a command: ${untimed.join(", ")}.`],
  });
}
