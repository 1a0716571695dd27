import { z } from "zod";
import type { OnBoard } from "../access/rules.ts";
import { timeUpload } from "../schedule/state.ts";
import { whyNotOpened } from "./admit-upload.ts";
import { slotCount, slotHolders, type TeamRun, whyNoSlot } from "./slots.ts";
import { whyNotReplace } from "./withdrawal.ts";

export const nextUploadView = z.object({
  late: z.boolean().describe("Whether it would use one of `lateRuns`."),
  freeSlots: z.number().nullable().describe("Of that kind. Null where there is no limit."),
  whyNot: z.string().nullable().describe("Why a new run would be refused, if it would."),
  mayCheck: z.boolean(),
  mayReplace: z.array(z.string()).describe("The ids of the runs that it could replace."),
});

/** What an upload that began now would meet. `all` are the team's runs on the board. */
export function viewNextUpload(grant: OnBoard, teamId: string, all: TeamRun[]): z.infer<typeof nextUploadView> {
  const { task, board, now } = grant;
  const notYet = whyNotOpened(grant, board);
  const { allowance } = timeUpload(task.schedule, task.boards, board, { teamId, startedAt: now, now });
  const holders = slotHolders(all, allowance);
  const free = Math.max(slotCount(board.rules, allowance) - holders.length, 0);
  const late = allowance === "lateRuns";
  return {
    late,
    freeSlots: Number.isFinite(free) ? free : null,
    whyNot: notYet ?? whyNoSlot(board, all, allowance, now)?.message ?? null,
    mayCheck: !notYet,
    mayReplace: holders.flatMap(({ id }) => (whyNotReplace(grant, all, id, teamId, !late) ? [] : id)),
  };
}
