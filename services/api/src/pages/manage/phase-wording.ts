import { momentNames } from "@goldrun/platform";
import type { PhaseView, View } from "../views.ts";

export type MomentName = NonNullable<View<"getOverview">["phases"][number]["next"]>;

/** For each moment: its name in a schedule, and the action that sets it to now. */
export const MOMENTS = {
  opens: { label: "Opens", past: "Opened", action: "open", button: "Open", asking: "Open", done: "is open" },
  closes: { label: "Closes", past: "Closed", action: "close", button: "Close", asking: "Close", done: "is closed" },
  publishes: {
    label: "Results are published",
    past: "Published",
    action: "publish",
    button: "Publish results",
    asking: "Publish the results of",
    done: "is published",
  },
  releasesGold: {
    label: "Gold is released",
    past: "Gold released",
    action: "release-gold",
    button: "Release gold",
    asking: "Release the gold of",
    done: "has released its gold",
  },
} as const satisfies Record<MomentName, object>;

const MOMENTS_PASSED = { upcoming: 0, held: 1, open: 1, closed: 2, published: 3, "gold-released": 4 };

export const hasPassed = ({ stage }: PhaseView, name: MomentName): boolean =>
  MOMENTS_PASSED[stage] > momentNames.indexOf(name);
