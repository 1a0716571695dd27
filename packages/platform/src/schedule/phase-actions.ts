import { z } from "zod";
import * as access from "../access/rules.ts";
import { inPhase } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { recordMoment } from "./due-moments.ts";
import { requirePhase, whyNotAct } from "./judge-action.ts";
import type { MomentName } from "./moment.ts";

const phaseAction = (name: string, action: string, moment: MomentName, summary: string) =>
  useCase({
    name,
    summary,
    route: `POST /tasks/:task/phases/:phase/${action}`,
    input: inPhase,
    output: z.object({ phase: z.string(), moment: z.string(), at: z.date() }),
    access: access.organizer,
    async run(call, { phase }, { task }) {
      requirePhase(task, phase);
      const refusal = await whyNotAct(call, task, phase, moment);
      if (refusal) throw refusal;
      await recordMoment(call, task, { phase, name: moment, at: +call.now });
      return { phase, moment, at: call.now };
    },
  });

export const openPhase = phaseAction(
  "openPhase",
  "open",
  "opens",
  "Open a phase now: teams get its texts, and may upload",
);
export const closePhase = phaseAction("closePhase", "close", "closes", "Close a phase now. Extensions still stand");
export const publishPhase = phaseAction("publishPhase", "publish", "publishes", "Show a phase's scores to everyone");
export const releaseGold = phaseAction(
  "releaseGold",
  "release-gold",
  "releasesGold",
  "Give a phase's gold to admitted teams",
);
