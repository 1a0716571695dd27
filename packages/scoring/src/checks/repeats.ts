import { isRepeat, rowsWhere, sortItems } from "../identity/items.ts";
import type { Keys } from "../identity/keys.ts";
import { answerColumn, findsMentions, hasSpans, type ScoringOptions } from "../options/options.ts";
import { count } from "../problems.ts";
import type { Problem } from "../values.ts";

export function repeats(keys: Keys, options: ScoringOptions): Problem[] {
  const { rows, answer } = keys;
  // A document's code is expected again with each of its mentions.
  if (!hasSpans(options) && rows.length > 0 && rows.hasSpan(0)) return [];
  const sorted = findsMentions(options)
    ? sortItems(keys.kept, keys.subject)
    : sortItems(
        rowsWhere(keys.kept, (row) => answer[row] !== 0),
        hasSpans(options) ? keys.subject : [keys.document, answer],
      );
  const hasAnswers = answerColumn(options) !== undefined;
  let first = 0;
  let disagreeing = 0;
  const repeated = rowsWhere(sorted.rows, (row, position) => {
    if (!isRepeat(sorted, position)) first = row;
    else if (hasAnswers && answer[row] !== answer[first]) disagreeing++;
    return row !== first;
  }).sort();
  if (repeated.length === 0) return [];

  const same = repeated.length - disagreeing;
  const sentences = [
    same > 0 && `${count(same, "row repeats", "rows repeat")} an earlier one. Repeats count once, and can be removed.`,
    disagreeing > 0 &&
      `${count(disagreeing, "row gives", "rows give")} another answer for a mention that has one already. The first counts and the others are ranked candidates, so put the best first.`,
  ];
  return [rows.problem("warning", "duplicate", repeated, sentences.filter(Boolean).join(" "))];
}
