import { MINUTE_MS } from "../durations.ts";
import type { Run } from "../runs/tables.ts";
import type { TaskDocument } from "../tasks/task-file.ts";
import { type MomentName, momentNames, NEVER, timeOf } from "./moment.ts";

// What the clock allows. Everything here is pure, and times are milliseconds.

export type Times = Record<MomentName, number>;

export interface Extension {
  phase: string;
  teamId: string;
  closes: number;
}

export interface Schedule {
  /** By phase: the document's times, or NEVER. */
  planned: Record<string, Times>;
  /** By phase: what has been done, by an action or by a publication or release that came due. It overrides the plan. */
  done: Record<string, Partial<Times>>;
  extensions: Extension[];
  /** Nothing planned for after this is released. NEVER on a site that is running as usual. */
  pausedAt: number;
}

/** What the schedule needs to know of a board. */
export interface ScheduledBoard {
  key: string;
  phase: string;
  givesMentions: boolean;
  findsMentions: boolean;
  sharesGoldWith: string[];
}

export interface PhaseState {
  opened: boolean;
  /** It takes on-time runs: from the team asked about, else from teams with no extension. */
  open: boolean;
  closedForAll: boolean;
  published: boolean;
  goldReleased: boolean;
}

const GRACE_MS = 5 * MINUTE_MS;

export function plannedTimes(document: TaskDocument): Record<string, Times> {
  return Object.fromEntries(
    Object.entries(document.phases).map(([name, { opens, closes, publishes, releasesGold }]) => [
      name,
      {
        opens: timeOf(opens),
        closes: timeOf(closes),
        publishes: timeOf(publishes),
        releasesGold: timeOf(releasesGold),
      },
    ]),
  );
}

export function momentOf(schedule: Schedule, phase: string, name: MomentName): number {
  return schedule.done[phase]?.[name] ?? schedule.planned[phase]?.[name] ?? NEVER;
}

export function closesFor(schedule: Schedule, phase: string, teamId: string | undefined): number {
  const extension = schedule.extensions.find((given) => given.phase === phase && given.teamId === teamId);
  return Math.max(momentOf(schedule, phase, "closes"), extension?.closes ?? -NEVER);
}

export function closesForAll(schedule: Schedule, phase: string): number {
  const extended = schedule.extensions.filter((given) => given.phase === phase).map((given) => given.closes);
  return Math.max(momentOf(schedule, phase, "closes"), ...extended);
}

export function hasBeenReleased(schedule: Schedule, time: number, now: number): boolean {
  return time <= Math.min(now, schedule.pausedAt);
}

/**
 * Opening and closing follow from the clock alone. Publication and release also wait for runs to be scored, so they
 * count once they are recorded; every request records what is due before it reads (see `due-moments.ts`).
 */
export function phaseState(schedule: Schedule, phase: string, now: number, teamId?: string): PhaseState {
  const done = schedule.done[phase] ?? {};
  const opened = done.opens !== undefined || hasBeenReleased(schedule, momentOf(schedule, phase, "opens"), now);
  return {
    opened,
    open: opened && now < closesFor(schedule, phase, teamId),
    closedForAll: opened && now >= closesForAll(schedule, phase),
    published: done.publishes !== undefined,
    goldReleased: done.releasesGold !== undefined,
  };
}

/** The phase's moments that have not happened, in their order. */
export function momentsAhead(schedule: Schedule, phase: string, now: number): MomentName[] {
  const { opened, open, published, goldReleased } = phaseState(schedule, phase, now);
  const passed = { opens: opened, closes: opened && !open, publishes: published, releasesGold: goldReleased };
  return momentNames.filter((name) => !passed[name]);
}

/** Whether any phase has shown this board's answers: by releasing gold, or by handing out the mentions it must find. */
export function answersAreShown(
  schedule: Schedule,
  boards: ScheduledBoard[],
  board: ScheduledBoard,
  now: number,
): boolean {
  return boards.some((other) => {
    if (other.key !== board.key && !board.sharesGoldWith.includes(other.key)) return false;
    const { opened, goldReleased } = phaseState(schedule, other.phase, now);
    return goldReleased || (opened && other.givesMentions && board.findsMentions);
  });
}

/** The timing and the kind of slot of an upload that began at `startedAt` and ends `now`, on a board that has opened. */
export function timeUpload(
  schedule: Schedule,
  boards: ScheduledBoard[],
  board: ScheduledBoard,
  { teamId, startedAt, now }: { teamId: string; startedAt: number; now: number },
): Pick<Run, "timing" | "allowance"> {
  const closes = closesFor(schedule, board.phase, teamId);
  const { published } = phaseState(schedule, board.phase, now);
  const shown = answersAreShown(schedule, boards, board, now);
  const inGrace = startedAt < closes && now <= closes + GRACE_MS && !shown;
  const inTime = !published && (now < closes || inGrace);
  return { timing: shown ? "after-gold" : inTime ? "on-time" : "late", allowance: inTime ? "runs" : "lateRuns" };
}
