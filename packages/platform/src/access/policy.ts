import { Refusal } from "../calls/refusal.ts";
import type { Run } from "../runs/tables.ts";
import { hasBeenReleased, phaseState } from "../schedule/state.ts";
import type { Board, Task } from "../tasks/task.ts";
import type { Actor } from "./actor.ts";
import type { Standing } from "./standing.ts";

// Who sees what. Each function gives the reason why not, or nothing where the answer is yes.
// Reasons are made only when thrown, since lists ask for every row.

export type Denial = (() => Refusal) | undefined;

export function enforce(denial: Denial): void {
  if (denial) throw denial();
}

export const notSignedIn = (): Refusal =>
  new Refusal(401, "not-signed-in", "Sign in, or send a token as `Authorization: Bearer <token>`.");

const deny =
  (code: string, message: string): Denial =>
  () =>
    new Refusal(403, code, message);

export function whyNotOrganize({ signedIn, organizer }: Standing): Denial {
  if (organizer) return undefined;
  return signedIn ? deny("not-an-organizer", "Only this task's organizers may do that.") : notSignedIn;
}

export function whyNotOnATeam({ signedIn, team }: Standing): Denial {
  if (team) return undefined;
  return signedIn ? deny("no-team", "You are not on a team in this task. Register one, or join one.") : notSignedIn;
}

/** Organizers and admitted teams take part. */
export function whyNotTakePart(standing: Standing): Denial {
  const { organizer, team } = standing;
  if (organizer || team?.status === "admitted") return undefined;
  if (!team) return whyNotOnATeam(standing);
  return team.status === "waiting"
    ? deny("not-admitted", "Your team is waiting for the organizers' approval.")
    : deny("not-admitted", `Your team was ${team.status}: ${team.reason}`);
}

export function mustAgreeTo({ agreement }: Task, team: Standing["team"]): boolean {
  return agreement !== null && team?.agreed !== agreement.version;
}

function whyNotDownload(standing: Standing, released: boolean, notYet: Denial): Denial {
  if (standing.organizer) return undefined;
  const mustAgree = mustAgreeTo(standing.task, standing.team);
  return (
    whyNotTakePart(standing) ??
    (released ? undefined : notYet) ??
    (mustAgree ? deny("agreement-required", "Accept the data agreement on the task's page first.") : undefined)
  );
}

/** Training data, gazetteers and the task's files. `from` is the time of their release. */
export function whyNotGetMaterial(standing: Standing, from: number): Denial {
  const released = hasBeenReleased(standing.task.schedule, from, standing.now);
  return whyNotDownload(standing, released, deny("not-released", "This file has not been released yet."));
}

/** A phase's texts and given mentions. */
export function whyNotGetTexts(standing: Standing, board: Board): Denial {
  const { opened } = phaseState(standing.task.schedule, board.phase, standing.now);
  return whyNotDownload(standing, opened, deny("not-open", `The phase "${board.phase}" has not opened yet.`));
}

export function whyNotGetGold(standing: Standing, board: Board): Denial {
  const { goldReleased } = phaseState(standing.task.schedule, board.phase, standing.now);
  return whyNotDownload(standing, goldReleased, deny("not-released", "This phase's gold has not been released."));
}

/** Any score, rank or count that comes from gold, baselines' too. */
export function whyNotSeeScores({ task, now, organizer }: Standing, board: Board): Denial {
  const { opened, published } = phaseState(task.schedule, board.phase, now);
  if (organizer || published || (opened && board.rules.scores === "live")) return undefined;
  return deny("not-published", "This phase's results have not been published.");
}

/** A run's file, status and problems. */
export function maySeeRun({ organizer, team }: Standing, run: Pick<Run, "teamId">): boolean {
  return organizer || (team?.status === "admitted" && team.id === run.teamId);
}

/** Only an accepted run has a score to show, or withdrawing would buy a team more looks than it has slots. */
export function maySeeResult(standing: Standing, board: Board, run: Pick<Run, "teamId" | "status">): boolean {
  if (run.status !== "accepted") return false;
  return !whyNotSeeScores(standing, board) || (board.rules.scores === "own" && maySeeRun(standing, run));
}

export const mayCreateTasks = (actor: Actor | undefined): boolean =>
  Boolean(actor?.administrator || actor?.mayCreateTasks);
