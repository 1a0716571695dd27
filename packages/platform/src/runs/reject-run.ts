import { and, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { ofRun, paragraphs } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { awaitVerdict } from "./get-run.ts";
import { runView } from "./run-view.ts";
import { changeStatus } from "./settle-runs.ts";
import { runs } from "./tables.ts";
import { IS_REJECTABLE } from "./withdrawal.ts";

export const rejectRun = useCase({
  name: "rejectRun",
  summary: "Reject a failed run, or one that your own script cannot score. Its slot comes back",
  route: "POST /runs/:id/reject",
  input: ofRun.extend({ reason: paragraphs(2000).describe("The team reads this, so quote nothing from the gold.") }),
  output: runView,
  access: access.runOrganizer,
  async run(call, { reason }, { run }) {
    const problem = { severity: "error" as const, code: "rejected-by-organizer", message: reason };
    if ((await changeStatus(call, and(eq(runs.id, run.id), IS_REJECTABLE), "rejected", [problem])).length === 0) {
      throw new Refusal(409, "not-failed", "Only a run that could not be scored can be rejected.");
    }
    return awaitVerdict(call, run.id);
  },
});
