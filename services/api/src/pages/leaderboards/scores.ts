import { headlineMetrics, metricColumn } from "@goldrun/analysis";
import { type Column, formatNumber } from "@goldrun/analysis/tables";
import { resolveOptions, type ScoreSpec } from "@goldrun/scoring";

/** With three decimals, runs of different ranks often look tied. */
export const scoreColumn = (metric: string): Column => metricColumn(metric, { decimals: 4 });

export const spellScore = (value: number, metric: string): string => formatNumber(value, scoreColumn(metric).format);

const USUAL_ORDER = ["f1", "accuracy", "precision", "recall", "tp", "fp", "fn", "correct", "total"];

/** Every metric that these results have. The database keeps no order of keys, so this gives them one. */
export function metricsIn(results: Record<string, number>[]): string[] {
  const found = new Set(results.flatMap(Object.keys));
  return [...new Set([...USUAL_ORDER.filter((name) => found.has(name)), ...found])];
}

/** The metrics worth a column, the primary one first. */
export function shownMetrics(score: unknown, primary: string | null, results: Record<string, number>[]): string[] {
  const metrics = score === "external" ? metricsIn(results) : headlineMetrics(resolveOptions(score as ScoreSpec));
  return [...new Set([...(primary ? [primary] : []), ...metrics])];
}
