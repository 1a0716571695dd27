import { freshEnvironment } from "@goldrun/backends/testing";
import type { Bench } from "../harness.ts";
import { timeEveryFeature } from "../site/every-feature.ts";

export default function siteFeatures(bench: Bench): Promise<void> {
  return timeEveryFeature(bench, "features-site", freshEnvironment);
}
