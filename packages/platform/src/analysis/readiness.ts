import { z } from "zod";
import type { JobState } from "../derivations/request.ts";
import { LONGEST_WAIT_SECONDS } from "../durations.ts";

export const waitForAnalysis = z.coerce
  .number({ error: "Give a number of seconds." })
  .min(0)
  .transform((seconds) => Math.min(seconds, LONGEST_WAIT_SECONDS))
  .optional()
  .describe(`Seconds to wait while it is \`pending\`, of which at most ${LONGEST_WAIT_SECONDS} are used.`);

/** What every analysis says of itself. Asking for one starts it. */
export const readiness = z.object({
  status: z.enum(["ready", "pending", "failed"]).describe("While it is `pending`, ask again."),
  progress: z.object({ fraction: z.number(), step: z.string() }).nullable(),
  failure: z.string().nullable().describe("For organizers: why it failed."),
});
export type Readiness = z.input<typeof readiness>;

export const READY: Readiness = { status: "ready", progress: null, failure: null };

export function readinessOf(
  { status, progress, error }: JobState<unknown>,
  { organizer }: { organizer: boolean },
): Readiness {
  if (status === "done") return READY;
  if (status === "pending" || status === "unasked") return { status: "pending", progress, failure: null };
  return { status: "failed", progress: null, failure: organizer ? error : null };
}
