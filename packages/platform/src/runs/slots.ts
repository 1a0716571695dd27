import { and, asc, eq } from "drizzle-orm";
import { z } from "zod";
import { Refusal } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import { DAY_MS } from "../durations.ts";
import { spell } from "../schedule/moment.ts";
import type { Board } from "../tasks/task.ts";
import type { PhaseRules } from "../tasks/task-file.ts";
import { teams } from "../teams/tables.ts";
import { type Run, runs } from "./tables.ts";

/** A run with one of these holds a slot. */
export const LIVE: Run["status"][] = ["queued", "accepted", "failed"];
export const UNSETTLED: Run["status"][] = ["queued", "failed"];

export type TeamRun = Pick<Run, "id" | "status" | "sha256" | "allowance" | "replacesId" | "receivedAt">;

export function teamRuns({ tx }: Work, board: Board, teamId: string): Promise<TeamRun[]> {
  const { id, status, sha256, allowance, replacesId, receivedAt } = runs;
  return tx
    .select({ id, status, sha256, allowance, replacesId, receivedAt })
    .from(runs)
    .where(and(eq(runs.teamId, teamId), eq(runs.boardId, board.id)))
    .orderBy(asc(runs.position));
}

/** Until the transaction ends, nobody else counts or takes this team's slots. */
export async function lockSlots({ tx }: Work, teamId: string): Promise<void> {
  await tx.select({ id: teams.id }).from(teams).where(eq(teams.id, teamId)).for("no key update");
}

/** A replacement shares the slot of the run that it replaces, for as long as that one stands. */
export function slotHolders<Held extends TeamRun>(all: Held[], allowance?: Run["allowance"]): Held[] {
  const live = all.filter((run) => LIVE.includes(run.status));
  const ids = new Set(live.map((run) => run.id));
  return live.filter((run) => !ids.has(run.replacesId ?? "") && (allowance ?? run.allowance) === run.allowance);
}

export const slotCount = (rules: PhaseRules, allowance: Run["allowance"]): number =>
  rules[allowance] === "unlimited" ? Number.POSITIVE_INFINITY : rules[allowance];

export function whyNoSlot(
  { rules, phase }: Board,
  all: TeamRun[],
  allowance: Run["allowance"],
  now: number,
): Refusal | undefined {
  const total = slotCount(rules, allowance);
  if (total === 0) return new Refusal(409, "not-open", `The phase "${phase}" has closed, and takes no late runs.`);
  if (slotHolders(all, allowance).length >= total) {
    const advice = allowance === "runs" && rules.scores === "blind" ? " Withdraw a run, or replace one." : "";
    const slots = `${total} ${allowance === "runs" ? "" : "late "}${total === 1 ? "slot" : "slots"}`;
    return new Refusal(409, "no-slots", `Your team has used its ${slots} here.${advice}`);
  }
  const today = slotHolders(all).filter((run) => +run.receivedAt > now - DAY_MS);
  const oldest = rules.runsPerDay && today.at(-rules.runsPerDay);
  if (!oldest) return undefined;
  const freeAt = +oldest.receivedAt + DAY_MS;
  return new Refusal(
    409,
    "no-slots",
    `The limit here is ${rules.runsPerDay} in any 24 hours. The next slot is free at ${spell(freeAt)}.`,
    {
      retryAfter: Math.ceil((freeAt - now) / 1000),
    },
  );
}

const counted = z.object({ used: z.number(), total: z.number().nullable().describe("Null where there is no limit.") });
export const slotsView = z.object({ runs: counted, lateRuns: counted });

export function viewSlots(rules: PhaseRules, all: TeamRun[]): z.infer<typeof slotsView> {
  return {
    runs: { used: slotHolders(all, "runs").length, total: rules.runs === "unlimited" ? null : rules.runs },
    lateRuns: { used: slotHolders(all, "lateRuns").length, total: rules.lateRuns },
  };
}
