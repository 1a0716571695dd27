import { and, eq } from "drizzle-orm";
import { z } from "zod";
import * as policy from "../access/policy.ts";
import * as access from "../access/rules.ts";
import type { Standing } from "../access/standing.ts";
import { inPhase } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import type { Board, Task } from "../tasks/task.ts";
import { type Team, teams } from "../teams/tables.ts";
import { dueMoments, withMoment } from "./due-moments.ts";
import { requirePhase, whyNotAct } from "./judge-action.ts";
import { type MomentName, momentNames, spell } from "./moment.ts";
import { answersAreShown, momentOf, phaseState } from "./state.ts";

const momentsByAction = {
  open: "opens",
  close: "closes",
  publish: "publishes",
  "release-gold": "releasesGold",
} as const;

const sight = z.object({
  who: z.enum(["anyone", "admitted-teams"]),
  what: z.enum(["texts", "mentions", "own-scores", "scores", "gold"]),
  subtask: z.string(),
  phase: z.string(),
});
type Sight = z.infer<typeof sight>;

/** The policy itself is asked, as a visitor and as an admitted team, so that this cannot say other than it will do. */
function sights(task: Task, now: number): Sight[] {
  const visitor: Standing = { task, now, signedIn: false, organizer: false, team: null, boardRevisions: {} };
  const team = { id: "", status: "admitted", agreed: task.agreement?.version ?? null } as Team;
  const member = { ...visitor, signedIn: true, team };
  return task.boards.flatMap((board) => {
    const { subtask, phase, reference } = board;
    const opened = !policy.whyNotGetTexts(member, board);
    const scores = !policy.whyNotSeeScores(visitor, board);
    const seen: Record<Sight["what"], boolean> = {
      texts: opened && reference.files.released.texts !== undefined,
      mentions: opened && reference.mentions !== undefined,
      "own-scores": opened && !scores && policy.maySeeResult(member, board, { teamId: team.id, status: "accepted" }),
      scores,
      gold: !policy.whyNotGetGold(member, board),
    };
    return sight.shape.what.options
      .filter((what) => seen[what])
      .map((what): Sight => ({ who: what === "scores" ? "anyone" : "admitted-teams", what, subtask, phase }));
  });
}

/** The task as the action would leave it. An overdue publication or release may have been waiting for just this. */
async function afterAction(work: Work, task: Task, phase: string, name: MomentName): Promise<[Task, MomentName[]]> {
  let schedule = withMoment(task.schedule, { phase, name, at: +work.now });
  const following: MomentName[] = [];
  for (;;) {
    const due = await dueMoments(work, { ...task, schedule });
    if (due.length === 0) return [{ ...task, schedule }, following];
    schedule = due.reduce(withMoment, schedule);
    following.push(...due.filter((moment) => moment.phase === phase).map((moment) => moment.name));
  }
}

function notesOn(before: Task, after: Task, phase: string, name: MomentName, now: number): string[] {
  const own = before.boards.filter((board) => board.phase === phase);
  const shown = ({ schedule, boards }: Task, board: Board): boolean => answersAreShown(schedule, boards, board, now);
  const keys = (boards: Board[]): string => boards.map((board) => board.key).join(", ");
  const spoiled = before.boards.filter((board) => shown(after, board) && !shown(before, board));
  const staged = own.filter((board) => board.staged);
  const external = own.filter((board) => board.reference.scorer === "external");
  const extended = before.schedule.extensions.filter((given) => given.phase === phase && given.closes > now).length;
  const planned = momentOf(before.schedule, phase, name);
  const publishes = momentOf(before.schedule, phase, "publishes");
  const { published, goldReleased } = phaseState(after.schedule, phase, now);
  const lateRuns = before.document.phases[phase]?.lateRuns;
  const isOpenToAll = before.document.registration === "open" && (name === "opens" || goldReleased);
  const notes = [
    isOpenToAll && "Registration is open, so anyone who registers a team is admitted at once.",
    Number.isFinite(planned) &&
      planned > now &&
      `This was scheduled for ${spell(planned)}. It will happen now instead.`,
    name === "opens" && "From then on its slots cannot be lowered, its boards removed or who sees its scores changed.",
    name === "closes" && (lateRuns ? "Runs that come later are late, and starred." : "It will take no more runs."),
    name === "closes" && extended > 0 && `Teams whose extension still stands: ${extended}.`,
    name === "closes" &&
      !published &&
      "You can move the closing time later again, until the phase is published or its answers are shown.",
    name === "closes" &&
      !published &&
      publishes <= now &&
      "Its publication is overdue, and follows as soon as nothing holds it back.",
    name === "publishes" && "No deadline in this phase can be extended afterwards.",
    spoiled.length > 0 && `Later runs on ${keys(spoiled)} are marked after-gold, since their answers will be out.`,
    published &&
      staged.length > 0 &&
      `A correction is staged on ${keys(staged)}. What is shown is from before it, until you apply it.`,
    name === "publishes" &&
      external.length > 0 &&
      `On ${keys(external)}, a late run is shown only once your script has scored it.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

export const previewPhaseAction = useCase({
  name: "previewPhaseAction",
  summary: "Ask whether a phase's action can be done now, and who would then see what. It changes nothing",
  route: "GET /tasks/:task/phases/:phase/preview/:action",
  input: inPhase.extend({ action: z.enum(["open", "close", "publish", "release-gold"]) }),
  output: z.object({
    refusal: z.object({ code: z.string(), message: z.string() }).nullable().describe("Null where it can be done."),
    admittedTeams: z.number(),
    reveals: z.array(sight).describe("What would be seen that is not seen now."),
    alsoHappens: z.array(z.enum(momentNames)).describe("Overdue moments of this phase that would follow at once."),
    notes: z.array(z.string()),
  }),
  access: access.organizerAside,
  async run(call, { phase, action }, { task, now }) {
    requirePhase(task, phase);
    const name = momentsByAction[action];
    const admittedTeams = await call.tx.$count(teams, and(eq(teams.taskId, task.id), eq(teams.status, "admitted")));
    const refusal = await whyNotAct(call, task, phase, name);
    if (refusal) return { refusal, admittedTeams, reveals: [], alsoHappens: [], notes: [] };
    const [after, alsoHappens] = await afterAction(call, task, phase, name);
    const seen = new Set(sights(task, now).map((known) => JSON.stringify(known)));
    return {
      refusal: null,
      admittedTeams,
      reveals: sights(after, now).filter((found) => !seen.has(JSON.stringify(found))),
      alsoHappens,
      notes: notesOn(task, after, phase, name, now),
    };
  },
});
