import { and, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { callUseCase } from "../calls/call.ts";
import { ofRun, waitSeconds } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { untilSettled } from "../calls/signals.ts";
import { AfterCommit, type Call, useCase } from "../calls/use-case.ts";
import { LONGEST_WAIT_SECONDS } from "../durations.ts";
import { type RunView, runView, viewRuns } from "./run-view.ts";
import { runs } from "./tables.ts";

export const getRun = useCase({
  name: "getRun",
  summary: "Read a run: its status, its problems and, when it may be seen, its score",
  route: "GET /runs/:id",
  input: ofRun.extend({ wait: waitSeconds }),
  output: runView,
  access: access.runOwner,
  async run(call, { wait }, grant) {
    if (wait && grant.run.status === "queued") return awaitVerdict(call, grant.run.id, wait);
    const [view] = await viewRuns(call, grant, eq(runs.id, grant.run.id));
    if (!view) throw notFound("such run");
    return view;
  },
});

/** The run, once it has left `queued` or the time is up. The policy is asked again after the wait. */
export function awaitVerdict<More extends object>(
  call: Call,
  id: string,
  seconds = 0,
  more?: More,
): AfterCommit<RunView & More> {
  const { context, actor, address } = call;
  return new AfterCommit(async (): Promise<RunView & More> => {
    const queued = and(eq(runs.id, id), eq(runs.status, "queued"));
    const hasLeft = async (): Promise<boolean> => (await context.db.$count(runs, queued)) === 0;
    if (seconds > 0) await untilSettled(context, [id], Math.min(seconds, LONGEST_WAIT_SECONDS), hasLeft);
    return { ...(await callUseCase(context, { actor, address }, getRun, { id })), ...(more as More) };
  });
}
