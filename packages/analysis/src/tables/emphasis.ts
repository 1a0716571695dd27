import type { RichCell } from "./table.ts";

/** Equal fractions can differ in their last bits when they come from different counts. */
export const comparable = (score: number): number => Number(score.toPrecision(12));

export const emphasisNote = "The best is in bold and the second underlined.";

/** Gives a column's emphasis: the best of `contenders`, and the next value. None where all are alike, nor for no points. */
export function emphasisAmong(
  contenders: readonly number[],
  lowerIsBetter = false,
): (score: number) => RichCell["emphasis"] {
  const [best, second] = [...new Set(contenders.map(comparable))].sort((a, b) => (lowerIsBetter ? a - b : b - a));
  return (score) => {
    if (second === undefined || (score === 0 && !lowerIsBetter)) return undefined;
    return comparable(score) === best ? "best" : comparable(score) === second ? "second" : undefined;
  };
}
