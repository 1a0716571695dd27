import { error, type Finding } from "../tasks/finding.ts";
import type { PhaseRules } from "../tasks/task-file.ts";
import { NEVER, spell } from "./moment.ts";
import { closesForAll, momentOf, type Schedule, type ScheduledBoard } from "./state.ts";

export interface GuardedBoard extends ScheduledBoard {
  rules: PhaseRules;
  goldHash: string;
  /** Its gold is one of the task's training files, as on a practice board. */
  goldIsTraining: boolean;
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

function* unlimitedProbing(
  board: GuardedBoard,
  schedule: Schedule,
  boards: GuardedBoard[],
  now: number,
): Iterable<Finding> {
  const { runs, runsPerDay, scores } = board.rules;
  if (runs !== "unlimited" || runsPerDay || scores === "blind" || board.goldIsTraining) return;
  if (closesForAll(schedule, board.phase) <= now) return;
  // While `opens` is unset, another phase may yet release this gold first. The action that opens it is judged again.
  const opens = Math.max(momentOf(schedule, board.phase, "opens"), now);
  const releasedFirst = boards.some(
    (other) =>
      other.phase !== board.phase &&
      other.goldHash === board.goldHash &&
      momentOf(schedule, other.phase, "releasesGold") <= opens,
  );
  if (releasedFirst) return;
  yield error(
    "needs-runs-per-day",
    ["phases", board.phase, "runs"],
    `With unlimited runs and visible scores, a team could work out the unreleased gold of ${board.key}. Set \`runsPerDay\`.`,
  );
}
