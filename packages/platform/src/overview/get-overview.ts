import { and, count, eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { baselineView, viewBaselines } from "../baselines/list-baselines.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { outstanding, stagedBoards } from "../corrections/correction.ts";
import { runSummary, summarizeRuns } from "../runs/run-summary.ts";
import { runs } from "../runs/tables.ts";
import { isOnBoards, lacksScore } from "../runs/which-runs.ts";
import { whyNotAct } from "../schedule/judge-action.ts";
import { momentNames } from "../schedule/moment.ts";
import { whyNotCloseLater } from "../schedule/moved-moments.ts";
import { momentOf, momentsAhead } from "../schedule/state.ts";
import { heldPublications } from "../schedule/upkeep.ts";
import { boardWithId, type Task } from "../tasks/task.ts";
import { comingUp, event } from "./coming-up.ts";
import { progressOfTeams, teamProgress } from "./team-progress.ts";

const FAILED_RUNS_LISTED = 20;

const place = z.object({ subtask: z.string(), phase: z.string() });
const unscored = place.extend({ runs: z.number() });

const phaseOutlook = z.object({
  name: z.string(),
  next: z.enum(momentNames).nullable(),
  whyNot: z.string().nullable().describe("Why `next` cannot be done now, if it cannot."),
  extendable: z.boolean().describe("Whether a team can still be given more time."),
});

async function outlookOf(work: Work, task: Task, name: string): Promise<z.input<typeof phaseOutlook>> {
  const [next = null] = momentsAhead(task.schedule, name, +work.now);
  const refusal = next && (await whyNotAct(work, task, name, next));
  return { name, next, whyNot: refusal?.message ?? null, extendable: !whyNotCloseLater(task, name, +work.now) };
}

async function awaitingScript({ tx }: Work, task: Task): Promise<z.input<typeof unscored>[]> {
  const groups = await tx
    .select({ boardId: runs.boardId, runs: count() })
    .from(runs)
    .where(lacksScore(task.boards.filter((board) => board.reference.scorer === "external")))
    .groupBy(runs.boardId);
  return groups.map((group) => ({ ...boardWithId(task, group.boardId), runs: group.runs }));
}

export const getOverview = useCase({
  name: "getOverview",
  summary: "See what needs attention, how far each team is, and what happens next",
  route: "GET /tasks/:task/overview",
  input: inTask,
  output: z.object({
    teams: z.array(teamProgress),
    failedRuns: z.object({ count: z.number(), newest: z.array(runSummary) }),
    heldPublications: z.array(z.object({ phase: z.string(), due: z.date(), reason: z.string() })),
    stagedCorrections: z.array(place.extend({ waiting: z.number(), failed: z.number() })),
    failedBaselines: z.array(baselineView),
    unscoredExternalRuns: z.array(unscored),
    extensions: z.array(z.object({ phase: z.string(), teamId: z.string(), team: z.string(), closes: z.date() })),
    phases: z.array(phaseOutlook),
    comingUp: z.array(event),
    sendsMail: z.boolean(),
  }),
  access: access.organizerAside,
  async run(call, _input, { task, now }) {
    const { schedule } = task;
    const teams = await progressOfTeams(call, task);
    const teamNames = new Map(teams.map((team) => [team.id, team.name]));
    const failed = eq(runs.status, "failed");
    const held = heldPublications(task, now).map(async (phase) => ({
      phase,
      due: new Date(momentOf(schedule, phase, "publishes")),
      reason: (await whyNotAct(call, task, phase, "publishes"))?.message ?? "It is about to be published.",
    }));
    const staged = stagedBoards(task).map(async (board) => ({ ...board, ...(await outstanding(call, board)) }));
    return {
      teams,
      failedRuns: {
        count: await call.tx.$count(runs, and(isOnBoards(task.boards), failed)),
        newest: await summarizeRuns(call, task, failed, FAILED_RUNS_LISTED),
      },
      heldPublications: await Promise.all(held),
      stagedCorrections: await Promise.all(staged),
      failedBaselines: (await viewBaselines(call, task)).filter((baseline) => baseline.status === "failed"),
      unscoredExternalRuns: await awaitingScript(call, task),
      extensions: schedule.extensions.map(({ phase, teamId, closes }) => {
        return { phase, teamId, team: teamNames.get(teamId) ?? "", closes: new Date(closes) };
      }),
      phases: await Promise.all(Object.keys(task.document.phases).map((name) => outlookOf(call, task, name))),
      comingUp: comingUp(task, now, teamNames),
      sendsMail: Boolean(call.context.settings.smtpUrl),
    };
  },
});
