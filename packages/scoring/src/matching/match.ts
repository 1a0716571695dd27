import { findItems, type Items, isRepeat } from "../identity/items.ts";
import type { Side } from "./select.ts";

/** Gold and run matched as sets. */
export interface SetMatch {
  gold: Items;
  run: Items;
  /** For each of the run's items, the position of the gold item that it equals, or -1. */
  partners: Int32Array;
  /** For each gold item, 1 if the run has it. */
  found: Uint8Array;
}

export function matchSets(gold: Items, run: Items): SetMatch {
  const partners = findItems(run, gold);
  const found = new Uint8Array(gold.rows.length);
  for (const partner of partners) if (partner >= 0) found[partner] = 1;
  return { gold, run, partners, found };
}

/** A run matched as answers to given mentions. Each array has a place for each gold item. */
export interface AnswerMatch {
  /** The row of the answer that counts, or -1. */
  answers: Int32Array;
  /** Where the right answer stands among the distinct candidates, from 1. 0 if it is not among them. */
  ranks: Int32Array;
}

export function matchAnswers(gold: Side, run: Side): AnswerMatch {
  const answers = new Int32Array(gold.items.rows.length).fill(-1);
  const ranks = new Int32Array(answers.length);
  const mentions = findItems(run.items, gold.items);
  let candidates = new Set<number>();
  for (let position = 0; position < mentions.length; position++) {
    const mention = mentions[position] as number;
    if (mention < 0 || ranks[mention] !== 0) continue;
    const row = run.items.rows[position] as number;
    const answer = run.keys.answer[row] as number;
    const isFirst = !isRepeat(run.items, position);
    if (isFirst) candidates = new Set();
    candidates.add(answer);
    if (run.isDropped(row)) continue;
    if (isFirst) answers[mention] = row;
    if (answer === gold.keys.answer[gold.items.rows[mention] as number]) ranks[mention] = candidates.size;
  }
  return { answers, ranks };
}
