import { eq, sql } from "drizzle-orm";
import { findBoard } from "../boards/find-board.ts";
import { isUuid } from "../calls/fields.ts";
import { frequentRead } from "../calls/frequent-read.ts";
import { notFound, Refusal } from "../calls/refusal.ts";
import type { Call, Rule } from "../calls/use-case.ts";
import type { Lock } from "../calls/work.ts";
import { type Run, runs } from "../runs/tables.ts";
import { type Board, boardWithId } from "../tasks/task.ts";
import type { Team } from "../teams/tables.ts";
import type { Actor } from "./actor.ts";
import * as policy from "./policy.ts";
import { type Standing, standingIn } from "./standing.ts";

// Every use case names one of these as its `access`.

export type OnBoard = Standing & { board: Board };
export type OnRun = OnBoard & { run: Run };

/** A token that is limited to one task or to submitting manages no account, team or site. */
function unlimitedActor({ actor }: Call): Actor {
  if (!actor) throw policy.notSignedIn();
  if (actor.onlyTaskId || actor.onlySubmitting) {
    throw new Refusal(403, "limited-token", "This token is limited, and cannot do that. Sign in, or use another.");
  }
  return actor;
}

function accountRule(name: string, allows: (actor: Actor) => boolean, otherwise = ""): Rule<unknown, Actor> {
  return {
    name,
    grant: async (call) => {
      const actor = unlimitedActor(call);
      if (!allows(actor)) throw new Refusal(403, "forbidden", otherwise);
      return actor;
    },
  };
}

type Judge<Subject> = (subject: Subject, call: Call) => policy.Denial;

function taskRule(name: string, lock: Lock, whyNot: Judge<Standing>): Rule<{ task: string }, Standing> {
  return {
    name,
    grant: async (call, input) => {
      const standing = await standingIn(call, { slug: input.task }, lock);
      policy.enforce(whyNot(standing, call));
      return standing;
    },
  };
}

function boardRule(
  name: string,
  whyNot: (standing: Standing, board: Board) => policy.Denial,
): Rule<{ task: string; subtask: string; phase?: string }, OnBoard> {
  return {
    name,
    grant: async (call, input) => {
      const standing = await standingIn(call, { slug: input.task }, "shared");
      const board = findBoard(standing, input);
      policy.enforce(whyNot(standing, board));
      return { ...standing, board };
    },
  };
}

const runWithId = frequentRead((queries) =>
  queries
    .select()
    .from(runs)
    .where(eq(runs.id, sql.placeholder("id"))),
);

/** Another team's run is a 404, like one that does not exist. */
function runRule(name: string, whyNot: Judge<OnRun>): Rule<{ id: string }, OnRun> {
  return {
    name,
    grant: async (call, { id }) => {
      if (!call.actor) throw policy.notSignedIn();
      const read = async (): Promise<Run> => {
        const [run] = isUuid(id) ? await runWithId(call, { id }) : [];
        if (!run) throw notFound("such run");
        return run;
      };
      const seen = await read();
      const standing = await standingIn(call, { id: seen.taskId }, "shared");
      if (!policy.maySeeRun(standing, seen)) throw notFound("such run");
      // It may have changed while this call waited for the lock.
      const run = call.writes ? await read() : seen;
      const grant = { ...standing, board: boardWithId(standing.task, run.boardId), run };
      policy.enforce(whyNot(grant, call));
      return grant;
    },
  };
}

const always = (): undefined => undefined;

export const anyone: Rule<unknown, undefined> = { name: "anyone", grant: async () => undefined };
/** Whoever shows a credential, even a limited one, about that credential. */
export const bearer: Rule<unknown, Actor> = {
  name: "signed-in",
  grant: async ({ actor }) => {
    if (!actor) throw policy.notSignedIn();
    return actor;
  },
};
export const signedIn = accountRule("signed-in", () => true);
export const administrator = accountRule(
  "administrator",
  (actor) => actor.administrator,
  "Only an administrator may do that.",
);
export const taskCreator = accountRule(
  "task-creator",
  policy.mayCreateTasks,
  "Ask the site's administrator to let you create tasks.",
);

/** The task's public face. The use case asks the policy again for each part that is not public. */
export const reader = taskRule("reader", "shared", always);
export const organizer = taskRule("organizer", "exclusive", policy.whyNotOrganize);
/** For an organizer's work that changes neither the task nor its schedule, and so holds up no upload. */
export const organizerAside = taskRule("organizer", "shared", policy.whyNotOrganize);
/** An organizer, or a member of an admitted team. */
export const participant = taskRule("participant", "shared", policy.whyNotTakePart);

/** Someone who wants to join the task. */
export const applicant: Rule<{ task: string }, Standing & { actor: Actor }> = {
  name: "signed-in",
  grant: async (call, input) => {
    const actor = unlimitedActor(call);
    return { ...(await standingIn(call, { slug: input.task }, "exclusive")), actor };
  },
};

/** A member of a team, admitted or not, looking after that team. */
export const member: Rule<{ task: string }, Standing & { actor: Actor; team: Team }> = {
  name: "member",
  grant: async (call, input) => {
    const grant = await applicant.grant(call, input);
    policy.enforce(policy.whyNotOnATeam(grant));
    return { ...grant, team: grant.team as Team };
  },
};

/** An organizer or a member of any team, looking after who else is one. */
export const insider: typeof applicant = {
  name: "insider",
  grant: async (call, input) => {
    const grant = await applicant.grant(call, input);
    if (!grant.organizer) policy.enforce(policy.whyNotOnATeam(grant));
    return grant;
  },
};

/** An organizer, but not through a limited token. */
export const organizerInPerson: typeof applicant = {
  name: "organizer",
  grant: async (call, input) => {
    const grant = await applicant.grant(call, input);
    policy.enforce(policy.whyNotOrganize(grant));
    return grant;
  },
};

export const boardParticipant = boardRule("participant", policy.whyNotTakePart);
export const boardOrganizer = boardRule("organizer", policy.whyNotOrganize);
export const texts = boardRule("texts", policy.whyNotGetTexts);
export const gold = boardRule("gold", policy.whyNotGetGold);
export const scores = boardRule("scores", policy.whyNotSeeScores);

export const runOwner = runRule("run-owner", always);
export const runOrganizer = runRule("run-organizer", policy.whyNotOrganize);
/** A run's errors show gold. */
export const runErrors = runRule("run-errors", (grant) => policy.whyNotGetGold(grant, grant.board));
