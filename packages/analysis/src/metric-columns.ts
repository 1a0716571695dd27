import { resolveOptions, type ScoreSpec, type ScoringOptions, splitMetric } from "@goldrun/scoring";
import { type Column, formatNumber, type NumberFormat } from "./tables/table.ts";

const titles: Record<string, string> = {
  f1: "F1",
  tp: "TP",
  fp: "FP",
  fn: "FN",
  map: "MAP",
  auc: "AUC",
  macro_f1: "Macro F1",
  overlap_f1: "Overlap F1",
  average_f1: "Average F1",
  ner_f1: "NER",
  geonames_f1: "GeoNames",
  pluscodes_f1: "Plus Codes",
  snomed_f1: "SNOMED CT",
  classification_f1: "Classes",
  mean_error_km: "Mean km",
  median_error_km: "Median km",
  accuracy_at_161km: "Within 161 km",
};

export function metricTitle(name: string): string {
  const { label, metric } = splitMetric(name);
  const title = Object.hasOwn(titles, metric)
    ? titles[metric]
    : metric.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  return label ? `${label} ${title}` : (title ?? metric);
}

export function metricFormat(name: string): NumberFormat {
  const { metric } = splitMetric(name);
  if (["tp", "fp", "fn", "correct", "total"].includes(metric)) return "integer";
  return metric.endsWith("error_km") ? { decimals: 1 } : "score";
}

export const spellScore = (value: number, metric: string): string => formatNumber(value, metricFormat(metric));

export const metricColumn = (name: string): Column => ({ header: metricTitle(name), format: metricFormat(name) });

/** Another seed would change an interval's further decimals. */
export function intervalColumn(metric: string): Column {
  const format = metricFormat(metric);
  return { header: "95% interval", format: format === "score" ? { decimals: 3 } : format };
}

/** The metrics that a paper's table of results shows. */
export function headlineMetrics(options: ScoringOptions): string[] {
  const micro = ["precision", "recall", "f1"];
  const usual = {
    mentions: [...micro, "overlap_f1"],
    "linked-mentions": options.endToEnd
      ? ["ner_f1", "geonames_f1", "pluscodes_f1", "snomed_f1", "classification_f1", "average_f1"]
      : micro,
    "document-codes": micro,
    "ranked-codes": [...micro, "map"],
    "document-classes": ["f1", "macro_f1", "accuracy"],
    "given-codes": [
      "accuracy",
      ...(options.places ? ["accuracy_at_161km", "mean_error_km", "median_error_km", "auc"] : []),
    ],
    "given-classes": ["accuracy"],
  }[options.kind];
  return [...new Set([...usual, options.primary])];
}

const usualOrder = ["f1", "accuracy", "precision", "recall", "tp", "fp", "fn", "correct", "total"];

/** Every metric that these results have. The database keeps no order of keys, so this gives them one. */
export function metricsIn(results: Record<string, number>[]): string[] {
  const found = new Set(results.flatMap(Object.keys));
  return [...new Set([...usualOrder.filter((name) => found.has(name)), ...found])];
}

/** The metrics worth a column on a site's board, the primary one first. */
export function shownMetrics(score: unknown, primary: string | null, results: Record<string, number>[]): string[] {
  const metrics = score === "external" ? metricsIn(results) : headlineMetrics(resolveOptions(score as ScoreSpec));
  return [...new Set([...(primary ? [primary] : []), ...metrics])];
}
