import { type Evaluation, lowerIsBetter, type Problem } from "@goldrun/scoring";
import { and, eq, inArray, not, type SQL } from "drizzle-orm";
import { reviseBoards } from "../boards/revise.ts";
import { signalSettled } from "../calls/signals.ts";
import type { Work } from "../calls/work.ts";
import type { DerivationRow } from "../derivations/tables.ts";
import { mailOrganizers, mailTeam } from "../mail/post.ts";
import { boardWithId, currentTask } from "../tasks/task.ts";
import { LIVE, UNSETTLED } from "./slots.ts";
import { evaluations, type Run, runs } from "./tables.ts";

const OVER_CAP: Problem = {
  severity: "error",
  code: "too-large",
  message:
    "Reading this run took more memory or time than a worker may use, twice. Remove rows that are not predictions, or ask the organizers to have the limit raised.",
};

/** Gives a finished evaluation to the runs that wait for it. Only the evaluation that is a run's verdict sets its status. */
export async function settleRuns(
  work: Work,
  finished: Pick<DerivationRow, "hash" | "status" | "output">,
): Promise<void> {
  const awaitsVerdict = (statuses: Run["status"][]): SQL | undefined =>
    and(eq(runs.verdict, finished.hash), inArray(runs.status, statuses));
  if (finished.status === "failed") return void (await changeStatus(work, awaitsVerdict(["queued"]), "failed"));
  if (finished.status === "over-cap")
    return void (await changeStatus(work, awaitsVerdict(UNSETTLED), "rejected", [OVER_CAP]));

  const { problems, rejected, result } = finished.output as Evaluation;
  const evaluated = await work.tx
    .update(evaluations)
    .set({ done: true, result: result && { ...result, lowerIsBetter: lowerIsBetter(result.primary) } })
    .from(runs)
    .where(and(eq(evaluations.derivation, finished.hash), not(evaluations.done), eq(runs.id, evaluations.runId)))
    .returning({ runId: runs.id, boardId: runs.boardId });
  const settled = await changeStatus(work, awaitsVerdict(UNSETTLED), rejected ? "rejected" : "accepted", problems);
  const scoredAgain = evaluated.filter(({ runId }) => !settled.includes(runId));
  await reviseBoards(
    work,
    scoredAgain.map((run) => run.boardId),
  );
}

/** The one way in which a run's status changes. Returns the ids of the runs that `which` picked. */
export async function changeStatus(
  work: Work,
  which: SQL | undefined,
  status: Run["status"],
  problems?: Problem[],
): Promise<string[]> {
  const changed = await work.tx
    .update(runs)
    .set({ status, problems, settledAt: UNSETTLED.includes(status) ? null : work.now })
    .where(which)
    .returning();
  if (changed.length === 0) return [];
  if (status === "accepted") await withdrawReplaced(work, changed);
  if (status !== "queued" && status !== "withdrawn") await tell(work, changed);
  const ids = changed.map((run) => run.id);
  await signalSettled(work, ids);
  await reviseBoards(
    work,
    changed.map((run) => run.boardId),
  );
  return ids;
}

/** A team's pick passes to its replacement. */
async function withdrawReplaced(work: Work, accepted: Run[]): Promise<void> {
  for (const { id, replacesId } of accepted) {
    if (!replacesId) continue;
    const [old] = await work.tx
      .update(runs)
      .set({ status: "withdrawn" })
      .where(and(eq(runs.id, replacesId), inArray(runs.status, LIVE)))
      .returning({ chosen: runs.chosen });
    if (old?.chosen) await work.tx.update(runs).set({ chosen: true }).where(eq(runs.id, id));
    await signalSettled(work, [replacesId]);
  }
}

/** Mail never holds a score: it would outlive the policy's answer. */
async function tell(work: Work, changed: Run[]): Promise<void> {
  if (!work.context.settings.smtpUrl) return;
  for (const run of changed) {
    if (!run.teamId) continue;
    const task = await currentTask(work, run.taskId);
    const which = `"${run.name}" on ${boardWithId(task, run.boardId).key}`;
    if (run.status === "failed") {
      const text = `The run ${which} could not be scored, through a fault of the site. It keeps its slot and its time, and is tried again every hour. You can also retry or reject it.`;
      await mailOrganizers(work, task, "A run failed", text);
    } else {
      const lines = [
        `Your run ${which} was ${run.status}.${run.status === "rejected" ? " It uses no slot." : ""}`,
        `Received ${run.receivedAt.toISOString()} (${run.timing}), SHA-256 ${run.sha256}.`,
        ...run.problems.map((problem) => `${problem.severity}: ${problem.message}`),
      ];
      await mailTeam(work, task, run.teamId, `Run ${run.status}: ${run.name}`, lines.join("\n\n"));
    }
  }
}
