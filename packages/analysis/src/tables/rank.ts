import type { RichCell } from "./table.ts";

/** Each score's rank, in the order given. Ties share a rank: 1, 2, 2, 4. */
export function rank(scores: readonly number[], lowerIsBetter = false): number[] {
  const firstPlace = new Map<number, number>();
  scores
    .toSorted((a, b) => (lowerIsBetter ? a - b : b - a))
    .forEach((score, index) => {
      if (!firstPlace.has(score)) firstPlace.set(score, index + 1);
    });
  return scores.map((score) => firstPlace.get(score) ?? scores.length);
}

/** The rank that a score outside the ranking, such as a late run's, would have had among `ranked`. */
export function rankAmong(score: number, ranked: readonly number[], lowerIsBetter = false): number {
  return 1 + ranked.filter((other) => (lowerIsBetter ? other < score : other > score)).length;
}

/** Gives a column's emphasis: the best of `contenders`, and the next value after it. */
export function emphasisAmong(
  contenders: readonly number[],
  lowerIsBetter = false,
): (score: number) => RichCell["emphasis"] {
  const [best, second] = [...new Set(contenders.map(comparable))].sort((a, b) => (lowerIsBetter ? a - b : b - a));
  return (score) => (comparable(score) === best ? "best" : comparable(score) === second ? "second" : undefined);
}

/** Equal fractions can differ in their last bits when they come from different counts. */
export const comparable = (score: number): number => Number(score.toPrecision(12));
