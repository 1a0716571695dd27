import { and, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { ofRun, waitSeconds } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { retryDerivations } from "../derivations/retry.ts";
import { derivations } from "../derivations/tables.ts";
import { awaitVerdict } from "./get-run.ts";
import { runView } from "./run-view.ts";
import { changeStatus } from "./settle-runs.ts";
import { runs } from "./tables.ts";

export const retryRun = useCase({
  name: "retryRun",
  summary: "Score a failed run again now",
  route: "POST /runs/:id/retry",
  input: ofRun.extend({ wait: waitSeconds }),
  output: runView,
  access: access.runOrganizer,
  async run(call, { wait }, { run }) {
    if (run.status !== "failed" || !run.verdict)
      throw new Refusal(409, "not-failed", `This run is ${run.status}, not failed.`);
    await retryDerivations(call, eq(derivations.hash, run.verdict));
    await changeStatus(call, and(eq(runs.id, run.id), eq(runs.status, "failed")), "queued");
    return awaitVerdict(call, run.id, wait);
  },
});
