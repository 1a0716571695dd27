import { error, type Finding } from "../tasks/finding.ts";
import type { PhaseRules } from "../tasks/task-file.ts";
import { NEVER, spell } from "./moment.ts";
import { closesForAll, momentOf, phaseState, type Schedule, type ScheduledBoard } from "./state.ts";

export interface GuardedBoard extends ScheduledBoard {
  rules: PhaseRules;
  /** The hashes of its gold and of a staged one, less any that is a training file, as on a practice board. */
  secretGolds: string[];
  /** The hashes of the golds that are out once its phase has released gold: those above, and any released earlier. */
  releasedGolds: string[];
}

/** Every way in which this whole schedule would show gold to a team that can still use it. */
export function scheduleLeaks(schedule: Schedule, boards: GuardedBoard[], now: number): Finding[] {
  const leaks = boards.flatMap((board) => [
    ...leaksInto(board, schedule, boards, now),
    ...unlimitedProbing(board, schedule, boards, now),
  ]);
  // Boards of the same two phases tend to leak alike, and one cure mends them all.
  return [...new Map(leaks.toReversed().map((leak) => [`${leak.code} ${leak.path}`, leak])).values()].reverse();
}

/** Nothing guards an unofficial board. One that is made official after it has closed is judged as it was while open. */
export function pastLeaks(before: GuardedBoard[], schedule: Schedule, boards: GuardedBoard[], now: number): Finding[] {
  return boards.flatMap((board) => {
    const wasUnofficial = before.some(({ key, rules }) => key === board.key && !rules.official);
    if (!wasUnofficial || closesForAll(schedule, board.phase) > now) return [];
    const [leak] = leaksInto(board, schedule, boards, -NEVER);
    if (!leak) return [];
    const message = `While "${board.phase}" took runs, "${leak.path[1]}" showed gold, mentions or scores of the same documents, so its results cannot be made official.`;
    return error("was-not-guarded", ["phases", board.phase, "official"], message);
  });
}

function* leaksInto(pending: GuardedBoard, schedule: Schedule, boards: GuardedBoard[], now: number): Iterable<Finding> {
  const until = closesForAll(schedule, pending.phase);
  if (!pending.rules.official || until <= now) return;
  const stillOpen = `${pending.key} takes official runs ${until === NEVER ? "(it has not been closed)" : `until ${spell(until)}`}`;
  const orElse = `until "${pending.phase}" has closed for every team, or give "${pending.phase}" \`official: false\``;

  for (const other of boards) {
    if (other !== pending && !pending.sharesGoldWith.includes(other.key)) continue;
    const isEarly = (name: "opens" | "publishes" | "releasesGold"): boolean =>
      momentOf(schedule, other.phase, name) < until;
    const leak = (code: string, key: string, message: string): Finding =>
      error(code, ["phases", other.phase, key], message);

    if (isEarly("releasesGold")) {
      yield leak(
        "leaks-gold",
        "releasesGold",
        `The gold of ${other.key} would be out while ${stillOpen} on the same documents. Hold the gold back ${orElse}.`,
      );
    }
    if (other.givesMentions && pending.findsMentions && (other.phase === pending.phase || isEarly("opens"))) {
      yield leak(
        "leaks-mentions",
        "opens",
        `${other.key} hands out the mentions that teams must find while ${stillOpen}. ` +
          (other.phase === pending.phase
            ? "Move it to a later phase."
            : `Keep "${other.phase}" from opening ${orElse}.`),
      );
    }
    if (other.phase === pending.phase || pending.rules.scores !== "blind") continue;
    const probing = `would let teams probe the gold while the blind ${stillOpen} on the same documents`;
    if (other.rules.scores !== "blind" && isEarly("opens")) {
      yield leak(
        "leaks-scores",
        "scores",
        `${other.key} shows scores as runs arrive, which ${probing}. Make it blind, or keep it from opening ${orElse}.`,
      );
    } else if (other.rules.lateRuns > 0 && isEarly("publishes")) {
      yield leak(
        "leaks-scores",
        "publishes",
        `Once published, ${other.key} shows the scores of late runs as they arrive, which ${probing}. Hold its publication back ${orElse}.`,
      );
    }
  }
}

/** Whether a team could try runs without end against a gold that no other phase has released, as `releases` judges. */
function isOpenToProbing(
  board: GuardedBoard,
  schedule: Schedule,
  boards: GuardedBoard[],
  now: number,
  releases: (phase: string) => boolean,
): boolean {
  const { runs, runsPerDay, scores } = board.rules;
  if (runs !== "unlimited" || runsPerDay || scores === "blind") return false;
  if (closesForAll(schedule, board.phase) <= now) return false;
  const released = boards.flatMap(({ phase, releasedGolds }) =>
    phase !== board.phase && releases(phase) ? releasedGolds : [],
  );
  return board.secretGolds.some((hash) => !released.includes(hash));
}

/** A board opens by the clock alone, while a release that was scheduled before it may be held back by a run. */
export function awaitsRelease(board: GuardedBoard, schedule: Schedule, boards: GuardedBoard[], now: number): boolean {
  return isOpenToProbing(board, schedule, boards, now, (phase) => phaseState(schedule, phase, now).goldReleased);
}

/** A release waits for the publication, which waits for every team's deadline. */
function earliestRelease(schedule: Schedule, phase: string): number {
  const [publishes, releases] = [momentOf(schedule, phase, "publishes"), momentOf(schedule, phase, "releasesGold")];
  return Math.max(closesForAll(schedule, phase), publishes, releases);
}

function* unlimitedProbing(
  board: GuardedBoard,
  schedule: Schedule,
  boards: GuardedBoard[],
  now: number,
): Iterable<Finding> {
  // While `opens` is unset, another phase may yet release this gold first. The action that opens it is judged again.
  const opens = Math.max(momentOf(schedule, board.phase, "opens"), now);
  const openedByHand = schedule.done[board.phase]?.opens !== undefined;
  const releasesFirst = (phase: string): boolean =>
    phaseState(schedule, phase, now).goldReleased || (!openedByHand && earliestRelease(schedule, phase) <= opens);
  if (!isOpenToProbing(board, schedule, boards, now, releasesFirst)) return;
  yield error(
    "needs-runs-per-day",
    ["phases", board.phase, "runs"],
    `With unlimited runs and visible scores, a team could work out the unreleased gold of ${board.key}. Set \`runsPerDay\`, or open it only after another phase has published and released that gold.`,
  );
}
