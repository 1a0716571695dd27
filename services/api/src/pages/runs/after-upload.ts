import { to } from "../addresses.ts";
import { type Redirect, redirect } from "../framework/page.ts";
import type { View } from "../views.ts";

/** Most verdicts come within this. For the rest, the run's page waits. */
export const VERDICT_SECONDS = 5;

export function showUploaded({ id, repeated }: View<"submitRun">): Redirect {
  const again = "The team had already sent exactly this file. Here is that run: no slot was used.";
  return redirect(to.run(id), repeated ? again : undefined, "info");
}
