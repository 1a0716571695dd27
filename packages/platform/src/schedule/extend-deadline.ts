import { and, eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inPhase, segment } from "../calls/fields.ts";
import { invalid, Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { mailTeam } from "../mail/post.ts";
import { promoteLateRuns } from "../runs/promote-late-runs.ts";
import { moment } from "../tasks/task-file.ts";
import { findTeam } from "../teams/find-team.ts";
import { requirePhase, wouldLeak } from "./judge-action.ts";
import { NEVER, spell, timeOf } from "./moment.ts";
import { whyNotCloseLater } from "./moved-moments.ts";
import { closesFor, momentOf } from "./state.ts";
import { extensions } from "./tables.ts";

export const extendDeadline = useCase({
  name: "extendDeadline",
  summary: "Give one team more time in a phase, or change the time that it was given",
  route: "PUT /tasks/:task/phases/:phase/extensions/:team",
  input: inPhase.extend({
    team: segment,
    closes: moment.describe("A time as in the task file, or `now` to end it.").or(z.literal("now")),
  }),
  output: z.object({ closes: z.date(), madeOnTime: z.number().describe("How many late runs this made on-time.") }),
  access: access.organizer,
  async run(call, input, { task, now }) {
    const { phase } = input;
    requirePhase(task, phase);
    const team = await findTeam(call, task, input.team);
    const closes = input.closes === "now" ? now : timeOf(input.closes);
    const usual = momentOf(task.schedule, phase, "closes");
    if (usual !== NEVER && closes <= usual && input.closes !== "now") {
      throw invalid("closes", `An extension must end after the phase closes, at ${spell(usual)}.`);
    }
    const before = closesFor(task.schedule, phase, team.id);
    if (closes < Math.min(before, now))
      throw invalid("closes", "That would take back time that the team has already had.");
    const tooLate = closes > before && whyNotCloseLater(task, phase, now);
    if (tooLate) throw new Refusal(409, "out-of-order", tooLate);

    const others = task.schedule.extensions.filter((given) => given.phase !== phase || given.teamId !== team.id);
    const schedule = { ...task.schedule, extensions: [...others, { phase, teamId: team.id, closes }] };
    const leak = wouldLeak(schedule, task, now);
    if (leak) throw leak;

    await call.tx.delete(extensions).where(and(eq(extensions.phase, phase), eq(extensions.teamId, team.id)));
    await call.tx.insert(extensions).values({ taskId: task.id, phase, teamId: team.id, closes: new Date(closes) });
    const ends = closesFor(schedule, phase, team.id);
    if (ends !== NEVER) {
      await mailTeam(
        call,
        task,
        team.id,
        "Your deadline has changed",
        `For ${team.name}, "${phase}" now closes at ${spell(ends)}.`,
      );
    }
    return { closes: new Date(closes), madeOnTime: await promoteLateRuns(call, { ...task, schedule }, phase) };
  },
});
