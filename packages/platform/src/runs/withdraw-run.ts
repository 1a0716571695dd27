import { and, eq, inArray } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { ofRun } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { awaitVerdict } from "./get-run.ts";
import { runView } from "./run-view.ts";
import { changeStatus } from "./settle-runs.ts";
import { LIVE, lockSlots } from "./slots.ts";
import { runs } from "./tables.ts";
import { IS_BUILT_IN, whyNotWithdraw } from "./withdrawal.ts";

export const withdrawRun = useCase({
  name: "withdrawRun",
  summary: "Withdraw a run while its blind board is open. Its slot comes back, and its file is kept",
  route: "DELETE /runs/:id",
  input: ofRun,
  output: runView,
  access: access.runOwner,
  async run(call, _input, grant) {
    const { run } = grant;
    const builtIn = !run.teamId && (await call.tx.$count(runs, and(eq(runs.id, run.id), IS_BUILT_IN))) > 0;
    const reason = builtIn
      ? "This baseline is built in. Remove it from the task's `baselines`."
      : whyNotWithdraw(grant, run);
    if (reason) throw new Refusal(409, "not-withdrawable", reason);
    if (run.teamId) await lockSlots(call, run.teamId);
    await changeStatus(call, and(eq(runs.id, run.id), inArray(runs.status, LIVE)), "withdrawn");
    return awaitVerdict(call, run.id);
  },
});
