import { keyRows } from "../identity/keys.ts";
import { errorInKm, locator } from "../metrics/distances.ts";
import { givesMentions } from "../options/options.ts";
import type { Rows } from "../reading/rows.ts";
import type { Reference } from "../reference.ts";
import { type AnswerMatch, matchAnswers, matchSets, type SetMatch } from "./match.ts";
import { type Side, selectSide } from "./select.ts";

export type FurtherSet = keyof NonNullable<Side["sets"]>;

export interface SetJudgement {
  gold: Side;
  run: Side;
  match: SetMatch;
  furtherSets: [FurtherSet, SetMatch][];
}

export interface AnswerJudgement {
  gold: Side;
  run: Side;
  answers: AnswerMatch;
  /** In km, for each gold item, where codes are places. */
  distances: Float64Array | undefined;
}

/** The one place where a run meets the gold. Metrics, tallies and outcomes all read what it found. */
export function judge(reference: Reference, rows: Rows): SetJudgement | AnswerJudgement {
  const { released } = reference;
  const gold = reference.gold.side;
  const numbering = reference.gold.numberRun();
  const run = selectSide(keyRows(rows, released.options, numbering), released, numbering, gold);

  if (givesMentions(released.options)) {
    const answers = matchAnswers(gold, run);
    const locate = locator(released);
    const distances =
      locate &&
      Float64Array.from(answers.answers, (row, position) =>
        errorInKm(
          locate(gold.keys.rows.code.at(gold.items.rows[position] as number)),
          row < 0 ? undefined : locate(rows.code.at(row)),
        ),
      );
    return { gold, run, answers, distances };
  }
  const [ofGold, ofRun] = [gold.sets, run.sets];
  const furtherSets: SetJudgement["furtherSets"] =
    ofGold && ofRun
      ? (Object.keys(ofGold) as FurtherSet[]).map((set) => [set, matchSets(ofGold[set], ofRun[set])])
      : [];
  return { gold, run, match: matchSets(gold.items, run.items), furtherSets };
}
