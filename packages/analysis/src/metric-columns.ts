import { type ScoringOptions, splitMetric } from "@goldrun/scoring";
import type { Column, NumberFormat } from "./tables/table.ts";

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

/** A count and a distance are always printed alike. `ofScores` is for every other metric. */
export function metricFormat(name: string, ofScores: NumberFormat = "score"): NumberFormat {
  const { metric } = splitMetric(name);
  if (["tp", "fp", "fn", "correct", "total"].includes(metric)) return "integer";
  return metric.endsWith("error_km") ? { decimals: 1 } : ofScores;
}

export function metricColumn(name: string, ofScores?: NumberFormat): Column {
  return { header: metricTitle(name), format: metricFormat(name, ofScores) };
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
